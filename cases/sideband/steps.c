#include "cases/sideband/steps.h"

#include "probes/task.h"

#include <sched.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* Less than malloc() maps apart, or gives back when it is freed. */
enum { RESERVE = 64 << 10 };

void open_sideband(struct check *c, struct sideband *band, struct request request)
{
	const int persona = personality(0xffffffff);
	void *volatile reserve;

	/* Some architectures start with it, and it would turn data into code. */
	if (persona > 0 && persona & READ_IMPLIES_EXEC)
		personality(persona & ~READ_IMPLIES_EXEC);
	/* Reading records allocates, which must not make records of its own. */
	reserve = malloc(RESERVE);
	free(reserve);

	band->origin = (struct origin){ getpid(), gettid(), stay_on_this_cpu(c),
					.earliest = clock_ns(CLOCK_REALTIME) };
	if (request.attr.inherit || request.pid < 0)
		request.cpu = band->origin.cpu;
	open_event(c, &band->event, request);
	map_ring(c, &band->event, 16 << 10);
	/* The ring is itself a mapping of data. */
	if (request.attr.mmap_data)
		take_records(c, &band->event);
	band->origin.id = id_of_event(c, &band->event);
}

void announce_name(void)
{
	prctl(PR_SET_NAME, task_name());
}

static pid_t fork_child(struct check *c)
{
	const pid_t child = fork();

	return check_setup(c, child < 0 ? -errno : child, "fork");
}

pid_t fork_and_reap(struct check *c)
{
	const pid_t child = fork_child(c);

	if (child == 0)
		_exit(EXIT_SUCCESS);
	waitpid(child, NULL, 0);
	return child;
}

long thread_switches(bool voluntary)
{
	struct rusage usage = { 0 };

	getrusage(RUSAGE_THREAD, &usage);
	return voluntary ? usage.ru_nvcsw : usage.ru_nivcsw;
}

/* A yield switches only if another task wants the CPU. */
static pid_t start_rival(struct check *c)
{
	const pid_t parent = getpid(), rival = fork_child(c);

	if (rival)
		return rival;
	while (getppid() == parent)
		sched_yield();
	_exit(EXIT_SUCCESS);
}

void give_up_cpu(struct check *c, bool voluntary)
{
	const long before = thread_switches(voluntary);
	const pid_t rival = voluntary ? 0 : start_rival(c);

	while (thread_switches(voluntary) == before)
		if (voluntary)
			usleep(50);
		else
			sched_yield();
	if (rival)
		kill(rival, SIGKILL);
}
