#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "core/pipeline/diagnostics.h"
#include "link/status.h"

namespace barehand::link {

/// One step's diagnostics, as they travel from the layer to the command. The encoding is MessagePack with the
/// core's enumerations as numbers, so both sides must be of the same release.
struct Report {
    std::string app;
    std::optional<Legend> legend;  // in a series of reports, only where it has changed
    Diagnostics diagnostics;
    PerHand<PresentedHand> presented;
    std::vector<std::string> settings_errors;
    bool plays_sounds = false;  // the layer does, so a command need not
};

void write(std::ostream& out, const Report& report);
/// None at the end, or for bytes that are not a report of this release.
std::optional<Report> read_report(std::istream& in);

/// Follows the last report of a series, which shows that the disk took them all. It is MessagePack's nil.
inline constexpr unsigned char kEndOfReports = 0xc0;

}  // namespace barehand::link
