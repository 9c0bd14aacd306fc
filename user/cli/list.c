// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu list */

#include <err.h>
#include <fnmatch.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <rawpmu.h>

#include "cli.h"
#include "event_files.h"
#include "metrics/describe.h"
#include "table.h"

static const char usage[] =
	"Usage: rawpmu list [OPTION...] [WORD|GLOB...]\n"
	"       rawpmu list [OPTION...] --encode EVENT...\n"
	"       rawpmu list [OPTION...] -g GROUP | -M NAME,...\n"
	"\n"
	"Show the PMUs, events, groups and metrics, or those that match.\n"
	"\n"
	"  -g, --group GROUP  explain a built-in group or a LIKWID group file\n"
	"  -M, --metrics LIST explain metrics, by perf's names or ours\n"
	"      --cpuid ID     another CPU, of any architecture; needs no module\n"
	"      --encode       print what each event is programmed as\n"
	"      --events PATH  add the definitions in a JSON file, or a folder of them\n";

static const char *const headings[] = {
	[RAWPMU_KIND_HARDWARE] = "Hardware events",
	[RAWPMU_KIND_SOFTWARE] = "Software events",
	[RAWPMU_KIND_CACHE] = "Cache events",
	[RAWPMU_KIND_PRESET] = "PAPI presets",
	[RAWPMU_KIND_VENDOR] = "Vendor events",
	[RAWPMU_KIND_LIKWID] = "LIKWID's own names",
};

static const char *const offer_headings[] = {
	[OFFER_GROUP] = "Groups, for -g",
	[OFFER_METRIC] = "Metrics, for -M",
	[OFFER_PERF_METRIC] = "Perf's metrics and their groups, for -M",
};

struct listing {
	struct rawpmu_machine *machine;
	const char *cpuid;
	bool encode;
	char **words; /* NULL ends them */
	const char *group;
	const char *metrics;
	size_t nr_shown;
	struct libscols_table *table; /* of the section in hand, or NULL */
};

static bool is_hybrid(const struct rawpmu_machine *machine)
{
	const struct rawpmu_pmu_info *pmu;
	size_t i, cores = 0;

	for (i = 0; (pmu = rawpmu_machine_pmu(machine, i)); i++)
		cores += pmu->is_core;
	return cores > 1;
}

/* A glob matches a whole cell, and a word any part of one. */
static bool is_wanted(const struct listing *listing, const char *const cells[])
{
	const char *const *cell;
	char **word;

	for (word = listing->words; *word; word++)
		for (cell = cells; *cell; cell++)
			if (strpbrk(*word, "*?[") ?
				    **cell && !fnmatch(*word, *cell,
						       FNM_CASEFOLD) :
				    strcasestr(*cell, *word) != NULL)
				return true;
	return !*listing->words;
}

static void add_if_wanted(const char *const cells[], void *context)
{
	struct listing *listing = context;

	if (!is_wanted(listing, cells))
		return;
	listing->table = listing->table ?: table_new("lll");
	table_add(listing->table, cells);
}

static void finish_section(struct listing *listing, const char *heading)
{
	if (!listing->table)
		return;
	printf("%s%s\n", listing->nr_shown++ ? "\n" : "", heading);
	table_finish(listing->table, stdout);
	listing->table = NULL;
}

static void list_pmus(struct listing *listing)
{
	const char *obstacle =
		rawpmu_machine_module(listing->machine)->obstacle;
	const struct rawpmu_pmu_info *pmu;
	size_t i;

	puts("PMUs");
	for (i = 0; (pmu = rawpmu_machine_pmu(listing->machine, i)); i++) {
		printf("  %s", pmu->name);
		if (!listing->cpuid)
			printf(": %u general counters of %u bits and %u fixed, on CPUs %s",
			       pmu->nr_general, pmu->width, pmu->nr_fixed,
			       pmu->cpus);
		printf(" (%s)\n", pmu->cpuid);
	}
	if (*obstacle)
		printf("  %s\n", obstacle);
	listing->nr_shown++;
}

static void list_events(struct listing *listing, enum rawpmu_event_kind kind,
			const struct rawpmu_event_info *event, size_t count)
{
	bool hybrid = is_hybrid(listing->machine);

	for (; count--; event++) {
		const char *note = hybrid && *event->pmu ? event->pmu :
							   event->alias;

		if (event->is_supported && event->kind == kind)
			add_if_wanted((const char *[]){ event->name, note,
							event->description,
							NULL },
				      listing);
	}
	finish_section(listing, headings[kind]);
}

static int list(struct listing *listing)
{
	const struct rawpmu_event_info *events;
	int count = check(rawpmu_machine_events(listing->machine, &events));
	size_t kind;

	if (!*listing->words)
		list_pmus(listing);
	for (kind = 0; kind < ARRAY_SIZE(headings); kind++)
		list_events(listing, kind, events, count);
	for (kind = 0; kind < NR_OFFER_KINDS; kind++) {
		offers_walk(listing->machine, kind, add_if_wanted, listing);
		finish_section(listing, offer_headings[kind]);
	}
	if (!listing->nr_shown) {
		warnx("nothing matches '%s'", *listing->words);
		return EXIT_FAILURE;
	}
	if (!*listing->words)
		puts("\nrNNN is any event, by its code in hexadecimal.\n"
		     "Add :u to a hardware event for user mode only, or :k for the kernel only.");
	return EXIT_SUCCESS;
}

static void print_encoding(const struct rawpmu_encoding *encoding, bool hybrid)
{
	if (!*encoding->pmu) {
		printf("%s software\n", encoding->name);
		return;
	}
	printf("%s config=0x%" PRIx64, encoding->name, encoding->config);
	if (encoding->config1)
		printf(" config1=0x%" PRIx64, encoding->config1);
	if (encoding->counters)
		printf(" counters=0x%" PRIx64, encoding->counters);
	if (encoding->weight != 1)
		printf(" weight=%u", encoding->weight);
	if (hybrid || !encoding->takes_modes)
		printf(" pmu=%s", encoding->pmu);
	putchar('\n');
}

/* One bad argument does not hide the others. */
static int encode(const struct listing *listing)
{
	int i, count, status = EXIT_SUCCESS;
	struct rawpmu_encoding *encodings;
	char **word;

	if (!*listing->words)
		errx(EXIT_REFUSED, "--encode needs at least one event");
	for (word = listing->words; *word; word++) {
		count = rawpmu_machine_encode(listing->machine, *word,
					      &encodings);
		if (count < 0) {
			warnx("%s", rawpmu_error());
			status = EXIT_REFUSED;
		}
		for (i = 0; i < count; i++)
			print_encoding(&encodings[i],
				       is_hybrid(listing->machine));
		free(encodings);
	}
	return status;
}

static int explain(const struct listing *listing)
{
	struct metric_request request = { &listing->group, !!listing->group,
					  &listing->metrics,
					  !!listing->metrics };
	struct metric_set set;

	if (*listing->words || listing->encode)
		errx(EXIT_REFUSED,
		     "-g and -M take no further words, nor --encode");
	metric_set_load(&set, listing->machine, &request);
	metric_set_describe(&set, stdout);
	metric_set_free(&set);
	return EXIT_SUCCESS;
}

static void set_once(const char **value, int option)
{
	if (*value)
		errx(EXIT_REFUSED, "list takes -%c once", option);
	*value = optarg;
}

static void parse_options(struct listing *listing, int argc, char **argv)
{
	enum { CPUID = 256, ENCODE, EVENTS };
	static const struct option options[] = {
		{ "cpuid", required_argument, NULL, CPUID },
		{ "encode", no_argument, NULL, ENCODE },
		{ "events", required_argument, NULL, EVENTS },
		{ "group", required_argument, NULL, 'g' },
		{ "metrics", required_argument, NULL, 'M' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	int option;

	while ((option = getopt_long(argc, argv, "g:M:h", options, NULL)) !=
	       -1) {
		switch (option) {
		case CPUID:
			listing->cpuid = optarg;
			break;
		case ENCODE:
			listing->encode = true;
			break;
		case EVENTS:
			event_files_load(optarg);
			break;
		case 'g':
			set_once(&listing->group, option);
			break;
		case 'M':
			set_once(&listing->metrics, option);
			break;
		case 'h':
			fputs(usage, stdout);
			exit(EXIT_SUCCESS);
		default:
			errx(EXIT_REFUSED, "see `rawpmu list --help`");
		}
	}
	listing->words = argv + optind;
}

int command_list(int argc, char **argv)
{
	struct listing listing = {};
	int status;

	parse_options(&listing, argc, argv);
	if (listing.cpuid)
		check(rawpmu_machine_open_cpuid(listing.cpuid,
						&listing.machine));
	else if (rawpmu_machine_open(&listing.machine))
		errx(EXIT_REFUSED,
		     "%s\n`rawpmu list --cpuid ID` shows any CPU's names without the module.",
		     rawpmu_error());
	if (listing.group || listing.metrics)
		status = explain(&listing);
	else
		status = listing.encode ? encode(&listing) : list(&listing);
	rawpmu_machine_close(listing.machine);
	return status;
}
