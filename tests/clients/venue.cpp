#include "clients/venue.h"

#include <sstream>

#include "system/monado/headless.h"

namespace barehand::test {
namespace {

constexpr const char* kComplaintsFile = "validation.txt";

Options options_at(const Venue& venue, const std::string& config) {
    return {
        .config = config,
        .variables = venue.runtime == Venue::kMonado ? monado_variables() : decltype(Options::variables){}};
}

}  // namespace

bool is_beside_monado() { return platform::variable("BAREHAND_TEST_IN_ROOT").has_value(); }

std::vector<Venue> Venue::all() {
    if (!is_beside_monado()) {
        return {{kReplay, kNone}};
    }
    return {{kReplay, kAbove}, {kReplay, kBelow}, {kMonado, kAbove}, {kMonado, kBelow}};
}

std::vector<Venue> Venue::all_on_replay() {
    std::vector<Venue> venues = all();
    std::erase_if(venues, [](const Venue& venue) { return venue.runtime != kReplay; });
    return venues;
}

std::string Venue::name() const {
    constexpr std::array kPlaces{"", "_validated_above", "_validated_below"};
    return std::string(runtime == kReplay ? "replay" : "monado") + kPlaces.at(validation);
}

VenueSandbox::VenueSandbox(const Venue& venue, const std::string& config)
    : Sandbox(options_at(venue, config)) {
    if (venue.validation == Venue::kNone) {
        return;
    }
    // The loader chains implicit layers in the order of their folders, and ours is in XDG_DATA_DIRS.
    const std::filesystem::path implicit = folder() /
                                           (venue.validation == Venue::kAbove ? "system-config" : "data") /
                                           "openxr/1/api_layers/implicit.d";
    std::filesystem::create_directories(implicit);
    std::filesystem::copy("/usr/share/openxr/1/api_layers/explicit.d", implicit);
    platform::set_variable("XR_CORE_VALIDATION_EXPORT_TYPE", "text");
    platform::set_variable("XR_CORE_VALIDATION_FILE_NAME", (folder() / kComplaintsFile).string());
}

std::string VenueSandbox::take_complaints() const {
    constexpr std::size_t kEnoughToShow = 2000;
    std::istringstream lines(read_file(folder() / kComplaintsFile));
    std::string complaints;
    for (std::string line; complaints.size() < kEnoughToShow && std::getline(lines, line);) {
        // It also notes its own start and end.
        complaints += line.find("VUID-CoreValidation-") == std::string::npos ? line + '\n' : "";
    }
    write(kComplaintsFile, "");
    return complaints;
}

}  // namespace barehand::test
