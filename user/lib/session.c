// SPDX-License-Identifier: LGPL-2.1-or-later
/* Sessions, as their controller uses them. */

#include <stdlib.h>

#include <uapi/rawpmu_netlink.h>

#include "transport.h"
#include "util.h"
#include "view.h"

/* Counters can go between our asking which are free and our taking them. */
#define ATTEMPTS 3

struct rawpmu_session {
	struct transport transport;
	struct view view;
};

/* Fields that a newer caller knows and we do not must be zero. */
static int copy_options(struct rawpmu_options *copy,
			const struct rawpmu_options *options)
{
	size_t i;

	*copy = (struct rawpmu_options){};
	if (!options)
		return 0;
	if (options->size < sizeof(*copy))
		return fail(EINVAL, "set options.size to its sizeof");
	for (i = sizeof(*copy); i < options->size; i++)
		if (((const char *)options)[i])
			return fail(E2BIG,
				    "the options need a newer librawpmu");
	*copy = *options;
	if (copy->scope > RAWPMU_CPUS ||
	    copy->flags & ~(RAWPMU_INHERIT | RAWPMU_ON_EXEC | RAWPMU_FORCE))
		return fail(EINVAL, "unknown scope or flag in the options");
	if (copy->nr_ids > RAWPMU_IDS_MAX || (copy->nr_ids && !copy->ids))
		return fail(EINVAL, "options.ids takes up to %d numbers",
			    RAWPMU_IDS_MAX);
	return 0;
}

static int try_configure(struct rawpmu_session *session,
			 const struct rawpmu_options *options,
			 const struct event *events, size_t nr_events,
			 bool *outdated)
{
	struct transport *transport = &session->transport;
	struct layout layout = {};
	struct pmu_list pmus;
	int error;

	error = transport_get_pmus(transport, options, &pmus)		 ?:
			layout_build(&layout, events, nr_events, &pmus)	 ?:
			transport_configure(transport, options, &layout) ?:
			view_init(&session->view, transport->device,
				  layout.columns,
				  nr_events * sizeof(*layout.columns));
	*outdated = error == -EBUSY && layout.avoids_busy;
	layout_free(&layout);
	pmu_list_free(&pmus);
	return error;
}

static int open_session(const struct rawpmu_options *options,
			const struct event *events, size_t nr_events,
			struct rawpmu_session **result)
{
	struct rawpmu_session *session = calloc(1, sizeof(*session));
	int error, attempt;
	bool again;

	if (!session)
		return out_of_memory();
	error = transport_open(&session->transport);
	for (again = !error, attempt = 0; again && attempt < ATTEMPTS;
	     attempt++)
		error = try_configure(session, options, events, nr_events,
				      &again);
	if (error)
		rawpmu_close(session);
	else
		*result = session;
	return error;
}

int rawpmu_open(const char *list, const struct rawpmu_options *given,
		struct rawpmu_session **session)
{
	struct rawpmu_options options;
	struct event *events;
	int result;

	*session = NULL;
	result = copy_options(&options, given) ?:
			 events_parse(list ?: "", &events);
	if (result <= 0)
		return result;
	result = open_session(&options, events, result, session);
	free(events);
	return result;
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
