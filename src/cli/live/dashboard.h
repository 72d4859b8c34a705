#pragma once

#include <string>

#include "monitor/encoding.h"

// A report, put into words. It must have its legend.
namespace barehand::cli {

struct DashboardStyle {
    bool all_gestures = false;  // also those that only serve other gestures
    bool colour = false;
};

std::string dashboard_of(const monitor::Report& report, const DashboardStyle& style);
/// Each hand's source and presses, on one line.
std::string headline_of(const monitor::Report& report);
/// On one line.
std::string json_of(const monitor::Report& report);

}  // namespace barehand::cli
