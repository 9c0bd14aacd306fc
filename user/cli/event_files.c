// SPDX-License-Identifier: LGPL-2.1-or-later
/* Reading perf's pmu-events JSON, and the vendors' files that it comes from. */

#include <err.h>
#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <json.h>
#include <rawpmu.h>

#include "cli.h"
#include "event_files.h"
#include "input.h"
#include "metrics/catalog.h"

#define FILE_SIZE_MAX (32 << 20)
#define TERM_SIZE sizeof(",counters=0xffffffffffffffff")

struct entry {
	const char *path;
	size_t number; /* from 1 */
	struct json_object *object;
	struct json_object *standard; /* what its ArchStdEvent names */
};

/* clang-format off */
static const char *const terms_by_key[][2] = {
	{ "EventCode", "event" }, { "ConfigCode", "config" },
	{ "CounterMask", "cmask" }, { "Invert", "inv" },
	{ "EdgeDetect", "edge" }, { "AnyThread", "any" }, { "Equal", "eq" },
};
/* clang-format on */

/* Numbers come as text too. */
static const char *field(const struct entry *entry, const char *key)
{
	return json_object_get_string(
		json_object_object_get(entry->object, key) ?:
			json_object_object_get(entry->standard, key));
}

#define refuse(entry, format, ...)                                           \
	errx(EXIT_REFUSED, "%s: entry %zu (%.120s): " format, (entry)->path, \
	     (entry)->number, field(entry, "EventName") ?: "no name",        \
	     ##__VA_ARGS__)

/* Of alternatives such as "0xB7, 0xBB", the planner needs only the first. */
static unsigned long long number(const struct entry *entry, const char *key)
{
	const char *text = field(entry, key) ?: "0";
	unsigned long long value;
	char *end;

	text += strspn(text, " ");
	errno = 0;
	value = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
	end += strspn(end, " ");
	if (errno || *text < '0' || *text > '9' || (*end && *end != ','))
		refuse(entry, "%s is '%.32s', which is no number", key, text);
	return value;
}

static void add_term(char *terms, const char *term, unsigned long long value)
{
	if (value)
		sprintf(strchr(terms, '\0'), ",%s=%#llx", term, value);
}

/* Such as "0,1,2,3". A fixed counter follows from the encoding. */
static unsigned long long counters_of(const struct entry *entry)
{
	char *text = (char *)field(entry, "Counter");
	unsigned long long counters = 0;

	while (text && *text >= '0' && *text <= '9') {
		unsigned long counter = strtoul(text, &text, 10);

		if (counter >= 32)
			return 0;
		counters |= 1ULL << counter;
		text += strspn(text, ", ");
	}
	return counters;
}

static void define_event(const struct entry *entry, const char *name,
			 const char *pmu)
{
	char terms[(ARRAY_SIZE(terms_by_key) + 4) * TERM_SIZE] = "config=0";
	size_t i;

	if (!field(entry, "EventCode") && !field(entry, "ConfigCode") &&
	    !field(entry, "UMask"))
		refuse(entry, "it has no EventCode");
	for (i = 0; i < ARRAY_SIZE(terms_by_key); i++)
		add_term(terms, terms_by_key[i][1],
			 number(entry, terms_by_key[i][0]));
	add_term(terms, "umask",
		 number(entry, "UMask") | number(entry, "UMaskExt") << 8);
	if (number(entry, "MSRIndex"))
		add_term(terms, "config1", number(entry, "MSRValue"));
	add_term(terms, "counters", counters_of(entry));
	if (rawpmu_define_event(name, pmu, terms,
				field(entry, "BriefDescription") ?:
					field(entry, "PublicDescription")))
		refuse(entry, "%s", rawpmu_error());
}

static void define_metric(const struct entry *entry, const char *pmu)
{
	char *groups = allocated(strdup(field(entry, "MetricGroup") ?: ""));
	const char *name = field(entry, "MetricName");
	char *at;

	if (!name || !*name || strpbrk(name, "',"))
		refuse(entry,
		       "MetricExpr needs a MetricName with no ' or , in it");
	while ((at = strchr(groups, ';')))
		*at = ',';
	catalog_define(pmu,
		       (const char *[ROW_FIELDS]){
			       [PERF_NAME] = name,
			       [PERF_SCALE_UNIT] = field(entry, "ScaleUnit"),
			       [PERF_GROUPS] = groups,
			       [PERF_FORMULA] = field(entry, "MetricExpr"),
			       [PERF_ABOUT] = field(entry, "BriefDescription"),
		       });
	free(groups);
}

/* Returns whether the entry was of use. */
static bool load_entry(const struct entry *entry)
{
	const char *name = field(entry, "EventName");
	const char *unit = field(entry, "Unit");

	if (!json_object_is_type(entry->object, json_type_object))
		refuse(entry, "it is not an object");
	if (field(entry, "ArchStdEvent") && !entry->standard)
		refuse(entry,
		       "no JSON file two folders up defines the ArchStdEvent %.120s",
		       field(entry, "ArchStdEvent"));
	if (unit && !strcmp(unit, "cpu"))
		unit = NULL;
	if (unit && strncmp(unit, "cpu_", 4) != 0)
		return false;
	if (!name && field(entry, "MetricExpr")) {
		define_metric(entry, unit);
		return true;
	}
	/* Old files repeat their offcore events under names with terms. */
	if (!name || strchr(name, '='))
		return false;
	define_event(entry, name, unit);
	return true;
}

static struct json_object *parse(const char *path)
{
	struct json_tokener *tokener = allocated(json_tokener_new());
	char *text = input_read(path, FILE_SIZE_MAX);
	struct json_object *root =
		json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
	enum json_tokener_error error = json_tokener_get_error(tokener);
	const char *end =
		text + strnlen(text, json_tokener_get_parse_end(tokener));

	if (error || *end)
		errx(EXIT_REFUSED, "%s:%d: not JSON: %s at '%.*s'", path,
		     input_line_number(text, end),
		     error ? json_tokener_error_desc(error) : "more text",
		     (int)strnlen(end, 20), strtok((char *)end, "\r\n") ?: "");
	json_tokener_free(tokener);
	free(text);
	return root;
}

static size_t length_of(struct json_object *list)
{
	return json_object_is_type(list, json_type_array) ?
		       json_object_array_length(list) :
		       0;
}

/* The kernel keeps an architecture's own events above each VENDOR/CORE/. */
static struct json_object *read_standards(const char *path)
{
	struct json_object *standards = allocated(json_object_new_array());
	char *copy = allocated(strdup(path));
	glob_t files = input_glob(dirname(copy), "../../*.json");
	size_t i, j;

	for (i = 0; i < files.gl_pathc; i++) {
		struct json_object *list = parse(files.gl_pathv[i]);

		for (j = 0; j < length_of(list); j++)
			json_object_array_add(
				standards,
				json_object_get(
					json_object_array_get_idx(list, j)));
		json_object_put(list);
	}
	globfree(&files);
	free(copy);
	return standards;
}

static struct json_object *find_standard(struct json_object *standards,
					 const char *name)
{
	size_t i;

	for (i = 0; i < length_of(standards); i++) {
		struct entry entry = { .object = json_object_array_get_idx(
					       standards, i) };
		const char *own = field(&entry, "EventName") ?:
					  field(&entry, "MetricName");

		if (own && !strcasecmp(own, name))
			return entry.object;
	}
	return NULL;
}

/* Returns how many entries were of use. */
static size_t load_file(const char *path)
{
	struct json_object *root = parse(path), *list, *standards = NULL;
	size_t i, used = 0;

	if (!json_object_object_get_ex(root, "Events", &list))
		list = root;
	for (i = 0; i < length_of(list); i++) {
		struct entry entry = { path, i + 1,
				       json_object_array_get_idx(list, i) };
		const char *standard = field(&entry, "ArchStdEvent");

		if (standard) {
			standards = standards ?: read_standards(path);
			entry.standard = find_standard(standards, standard);
		}
		used += load_entry(&entry);
	}
	json_object_put(standards);
	json_object_put(root);
	return used;
}

static size_t load_folder(const char *path)
{
	glob_t files = input_glob(path, "*.json");
	size_t i, used = 0;

	for (i = 0; i < files.gl_pathc; i++)
		used += load_file(files.gl_pathv[i]);
	globfree(&files);
	return used;
}

void event_files_load(const char *path)
{
	struct stat status;

	if (stat(path, &status))
		err(EXIT_REFUSED, "cannot read %s", path);
	if (!(S_ISDIR(status.st_mode) ? load_folder(path) : load_file(path)))
		errx(EXIT_REFUSED,
		     "%s defines no core event and no metric; expected a JSON list of objects with EventName or MetricExpr",
		     path);
}
