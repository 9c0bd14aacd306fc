// SPDX-License-Identifier: LGPL-2.1-or-later
/* Sessions, as their controller uses them. */

#include <stdlib.h>

#include <uapi/rawpmu_netlink.h>

#include "request.h"
#include "util.h"
#include "view.h"

/* Counters can go between our asking which are free and our taking them. */
#define ATTEMPTS 3

struct rawpmu_session {
	struct transport transport;
	struct view view;
};

static int configure(struct rawpmu_session *session, struct request *request)
{
	struct transport *transport = &session->transport;
	const struct layout *layout = &request->layout;
	int error, attempts = 0;

	do {
		error = request_lay_out(request, transport) ?:
				transport_configure(transport,
						    &request->options, layout);
	} while (error == -EBUSY && layout->schedule.avoids_busy &&
		 ++attempts < ATTEMPTS);
	return error ?:
		       view_init(&session->view, transport->device,
				 layout->columns,
				 layout->nr_columns * sizeof(*layout->columns));
}

int rawpmu_open(const char *list, const struct rawpmu_options *options,
		struct rawpmu_session **result)
{
	struct rawpmu_session *session = calloc(1, sizeof(*session));
	struct request request;
	int error;

	*result = NULL;
	if (!session)
		return out_of_memory();
	session->transport.device = -1;
	error = request_parse(&request, list, options)	    ?:
			transport_open(&session->transport) ?:
			configure(session, &request);
	request_free(&request);
	if (error)
		rawpmu_close(session);
	else
		*result = session;
	return error;
}

void rawpmu_close(struct rawpmu_session *session)
{
	if (!session)
		return;
	transport_close(&session->transport);
	view_free(&session->view);
	free(session);
}

int rawpmu_start(struct rawpmu_session *session)
{
	return transport_control(&session->transport, RAWPMU_CMD_START);
}

int rawpmu_stop(struct rawpmu_session *session)
{
	return transport_control(&session->transport, RAWPMU_CMD_STOP);
}

int rawpmu_reset(struct rawpmu_session *session)
{
	return transport_control(&session->transport, RAWPMU_CMD_RESET);
}

int rawpmu_read(struct rawpmu_session *session, struct rawpmu_count *counts)
{
	struct view *view = &session->view;

	return view_read(view) ?: view_counts(view, 0, view->nr_rows, counts);
}

int rawpmu_read_cpus(struct rawpmu_session *session,
		     struct rawpmu_count *counts)
{
	struct view *view = &session->view;
	int result;
	size_t i;

	if (!rawpmu_nr_cpus(session))
		return fail(EINVAL, "the session counts threads, not CPUs");
	result = view_read(view);
	for (i = 0; result >= 0 && i < view->nr_rows; i++)
		result |= view_counts(view, i, 1, counts + i * view->nr_events);
	return result;
}

uint64_t rawpmu_duration(const struct rawpmu_session *session)
{
	return view_row(&session->view, 0)->software[RAWPMU_SOFTWARE_DURATION];
}

size_t rawpmu_nr_events(const struct rawpmu_session *session)
{
	return session->view.nr_events;
}

const struct rawpmu_event *rawpmu_event(const struct rawpmu_session *session,
					size_t index)
{
	return view_event(&session->view, index);
}

size_t rawpmu_nr_cpus(const struct rawpmu_session *session)
{
	return rawpmu_cpu(session, 0) < 0 ? 0 : session->view.nr_rows;
}

int rawpmu_cpu(const struct rawpmu_session *session, size_t index)
{
	const struct view *view = &session->view;

	return index < view->nr_rows ? view_row(view, index)->cpu : -1;
}

int rawpmu_fd(const struct rawpmu_session *session)
{
	return session->transport.device;
}
