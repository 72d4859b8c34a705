#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "core/pipeline/diagnostics.h"

// How diagnostics travel from the layer to the command. It is private, and may change with any release.
namespace barehand::monitor {

/// Names a file to which the layer writes a report for every step, waiting for the disk if it must.
inline constexpr const char* kReportsVariable = "BAREHAND_PRIVATE_REPORTS";

/// What the app gets of a bare hand.
struct Reach {
    std::string profile;  // empty while the hand is the runtime's
    std::vector<std::string> unreached_gestures;
};

struct Report {
    std::string app;
    std::optional<Legend> legend;  // in a series, only where it has changed
    Diagnostics diagnostics;
    PerHand<Reach> reach;
    std::vector<std::string> settings_errors;
};

void write(std::ostream& out, const Report& report);
/// None at the end, or for bytes that are no report of this release.
std::optional<Report> read_report(std::istream& in);

/// Follows the last report in the file of kReportsVariable, which shows that the disk took them all. It is
/// MessagePack's nil.
inline constexpr unsigned char kEndOfReports = 0xc0;

}  // namespace barehand::monitor
