/* why: runs a profiler as it would run anyway, and then explains what it was refused. */
#include "runner/commands.h"

#include "probes/text.h"
#include "runner/output.h"
#include "runner/why_text.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* As a shell has them. */
enum { STATUS_NOT_RUNNABLE = 126, STATUS_NOT_FOUND = 127 };

static const int passed_on[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM };
static struct sigaction inherited[ARRAY_SIZE(passed_on)], inherited_for_child;
static struct call_log calls;

/* What the terminal sends reaches the command by itself. */
static void pass_on(int number, siginfo_t *info, void *context)
{
	if (calls.watcher.pid <= 0) {
		signal(number, SIG_DFL);
		raise(number);
	} else if (info->si_code != SI_KERNEL) {
		kill(calls.watcher.pid, number);
	}
}

static void catch_signals(void)
{
	const struct sigaction action = { .sa_sigaction = pass_on,
					  .sa_flags = SA_SIGINFO | SA_RESTART };

	for (size_t i = 0; i < ARRAY_SIZE(passed_on); i++)
		if (!sigaction(passed_on[i], NULL, &inherited[i]) &&
		    inherited[i].sa_handler != SIG_IGN)
			sigaction(passed_on[i], &action, NULL);
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &inherited_for_child);
}

static void become(const void *words)
{
	char *const *argv = words;

	sigaction(SIGCHLD, &inherited_for_child, NULL);
	signal(SIGPIPE, SIG_DFL);
	signal(SIGXFSZ, SIG_DFL);
	execvp(argv[0], argv);
	_exit(errno == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUNNABLE);
}

static void run_unwatched(const void *words)
{
	const pid_t pid = fork();

	if (pid == 0)
		become(words);
	calls.watcher.pid = pid;
	calls.watcher.status = W_EXITCODE(STATUS_NOT_RUNNABLE, 0);
	if (pid > 0)
		waitpid(pid, &calls.watcher.status, 0);
	calls.watcher.pid = 0;
}

/* Where execvp() will find it. */
static int locate(const char *name, char path[PATH_MAX])
{
	const char *search = getenv("PATH");

	text_format(path, PATH_MAX, "%s", name);
	if (strchr(name, '/'))
		return access(path, X_OK) ? -errno : 0;
	for (char *rest = strdupa(search ? search : "/bin:/usr/bin"), *folder;
	     (folder = strsep(&rest, ":"));)
		if (name[0] &&
		    access(text_format(path, PATH_MAX, "%s/%s", folder[0] ? folder : ".", name),
			   X_OK) == 0)
			return 0;
	return -ENOENT;
}

static int end_as(int status)
{
	if (!WIFSIGNALED(status))
		return WEXITSTATUS(status);
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
	signal(WTERMSIG(status), SIG_DFL);
	raise(WTERMSIG(status));
	return 128 + WTERMSIG(status);
}

/* Returns NULL, or why it could not be watched. Either way it has run. */
static const char *run(const char *program, const void *words, char *reason, size_t size)
{
	int err;

	catch_signals();
	if (call_log_would_strip(program)) {
		run_unwatched(words);
		return text_format(
			reason, size,
			"%s is set-user-id or has file capabilities. Watching would strip them, and so cause refusals of its own. Root can watch it: sudo perfcheck why -- runuser -u USER -- COMMAND",
			program);
	}
	err = call_log_record(&calls, become, words);
	if (!err)
		return NULL;
	run_unwatched(words);
	return text_format(
		reason, size,
		"ptrace gave %s. Watching takes Linux 5.3, and is not possible under a debugger, a user-mode emulator, a seccomp filter that forbids ptrace, or kernel.yama.ptrace_scope above 1",
		errno_name(err));
}

int command_why(const struct options *options)
{
	struct destination to = { .page = { .out = stderr,
					    .colour = output_wants_colour(stderr) } };
	char program[PATH_MAX], reason[PATH_MAX];
	const char *unwatched;
	int err = locate(options->operands[0], program);

	if (err) {
		complain("cannot run %s: %s", options->operands[0], strerror(-err));
		return err == -ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUNNABLE;
	}
	if (!output_is_possible(options->output))
		return STATUS_ERROR;
	unwatched = run(program, options->operands, reason, sizeof(reason));

	/* The command's own output and status are not for perfcheck to spoil. */
	if (!options->output || output_open(&to, options->output)) {
		if (unwatched)
			why_tell_unwatched(&to.page, unwatched);
		else
			why_tell(&to.page, &calls, options->verbose);
		if (options->output)
			output_close(&to);
	}
	call_log_free(&calls);
	return end_as(calls.watcher.status);
}
