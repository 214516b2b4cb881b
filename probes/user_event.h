/* A tracepoint that a program defines for itself. The kernel deletes it with its last user. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define USER_EVENTS_FILE "user_events_data"

enum { USER_EVENT_BIT = 5 };

struct user_event {
	int fd;
	uint32_t index;
	/* The kernel keeps USER_EVENT_BIT of this set while anybody listens. */
	volatile uint32_t enabled;
};

/* @definition is "NAME TYPE FIELD; ...". *@event must stay where it is until it is withdrawn. */
int user_event_define(struct user_event *event, const char *definition);
int user_event_write(const struct user_event *event, const void *fields, size_t size);
int user_event_withdraw(struct user_event *event);
