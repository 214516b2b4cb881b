#include "cases/overflow/judge.h"

#include "probes/actor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/param.h>
#include <sys/timerfd.h>

static sigset_t overflow_signal_set(void)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGRTMIN);
	return set;
}

void ask_for_signals(struct check *c, const struct event *event)
{
	const sigset_t set = overflow_signal_set();

	sigprocmask(SIG_BLOCK, &set, NULL);
	if (fcntl(event->fd, F_SETOWN, getpid()) || fcntl(event->fd, F_SETSIG, SIGRTMIN) ||
	    fcntl(event->fd, F_SETFL, O_ASYNC))
		check_setup(c, -errno, "fcntl");
}

bool take_overflow_signal(siginfo_t *info, int timeout_ms)
{
	const struct timespec timeout = { timeout_ms / 1000, timeout_ms % 1000 * 1000000L };
	const sigset_t set = overflow_signal_set();

	return TEMP_FAILURE_RETRY(sigtimedwait(&set, info, &timeout)) > 0;
}

int poll_event(struct check *c, const struct event *event, int timeout_ms)
{
	struct pollfd asked = { .fd = event->fd, .events = POLLIN };

	check_setup(c, poll(&asked, 1, timeout_ms) < 0 ? -errno : 0, "poll");
	return asked.revents;
}

int add_sleeper(struct check *c, const struct event *event)
{
	struct epoll_event asked = { .events = EPOLLIN };
	const int sleeper = epoll_create1(EPOLL_CLOEXEC);

	if (sleeper < 0 || epoll_ctl(sleeper, EPOLL_CTL_ADD, event->fd, &asked))
		check_setup(c, -errno, "epoll");
	return sleeper;
}

int sleeper_events(struct check *c, int sleeper, int timeout_ms)
{
	struct epoll_event woken = { 0 };

	if (TEMP_FAILURE_RETRY(epoll_wait(sleeper, &woken, 1, timeout_ms)) < 0)
		check_setup(c, -errno, "epoll_wait");
	return (int)woken.events;
}

uint64_t timer_span(uint64_t ns, unsigned int steps)
{
	struct timespec step = { 0 };

	clock_getres(CLOCK_MONOTONIC, &step);
	return MAX(ns, (uint64_t)step.tv_nsec * steps);
}

bool spin_past_timer(struct check *c, uint64_t ns)
{
	const struct itimerspec once = { .it_value = { (time_t)(ns / NS_PER_S),
						       (long)(ns % NS_PER_S) } };
	const int timer AUTO_CLOSE = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
	const long switches = times_switched_out();
	uint64_t expiries;

	check_doing(c, "spinning until a timer expires");
	check_setup(c, timer < 0 || timerfd_settime(timer, 0, &once, NULL) ? -errno : 0, "timerfd");
	while (read(timer, &expiries, sizeof(expiries)) < 0)
		check_setup(c, errno == EAGAIN ? 0 : -errno, "reading a timerfd");
	return times_switched_out() == switches;
}

size_t take_clock_samples(struct check *c, struct event *clock, uint64_t period)
{
	const struct record_list records = take_records(c, clock);
	size_t samples = 0;

	for_each_record(record, records)
	{
		if (record->type == PERF_RECORD_THROTTLE)
			check_skip(c,
				   "perf_event_max_sample_rate is so low that a period of %" PRIu64
				   " us is throttled",
				   period / 1000);
		if (record->type != PERF_RECORD_SAMPLE)
			continue;
		EXPECT_EQ(c, &overflow_period_wrong, record->sample.period, period,
			  "a clock's sample has the wrong period");
		samples++;
	}
	return samples;
}
