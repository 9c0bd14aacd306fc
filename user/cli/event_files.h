/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_EVENT_FILES_H
#define RAWPMU_EVENT_FILES_H

/*
 * --events PATH: define the core events and the metrics of one of perf's or
 * Intel's JSON files, or of a folder of them. Exits if a file is bad.
 */
void event_files_load(const char *path);

#endif
