#pragma once

#include <string>

#include "link/report.h"

// Formats a report for `barehand watch`. The report must have its legend.
namespace barehand::cli {

struct DashboardStyle {
    bool all_gestures = false;  // also those that only serve other gestures
    bool colour = false;
};

/// A line for each error in the settings.
std::string error_lines(const std::vector<std::string>& errors, const DashboardStyle& style);
std::string dashboard_of(const link::Report& report, const DashboardStyle& style);
/// Each hand's source and presses, on one line.
std::string headline_of(const link::Report& report);
/// On one line.
std::string json_of(const link::Report& report);

}  // namespace barehand::cli
