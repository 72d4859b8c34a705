#include "settings/check.h"

#include <algorithm>

#include "settings/load.h"
#include "settings/presets.h"

namespace barehand::settings {
namespace {

/// An app's own file has that app's switch beneath it, and so its presets.
std::vector<Origin> origins_beneath(const std::filesystem::path& file) {
    const auto position_in = [&](std::vector<Origin>& origins) {
        return std::ranges::find_if(origins, [&](const Origin& origin) {
            std::error_code absent;
            return std::filesystem::equivalent(locate(origin), file, absent);
        });
    };
    const std::string app = file.stem().string();
    std::vector<Origin> origins = origins_for(app, app);
    std::erase_if(origins, [](const Origin& origin) { return origin.must_exist; });
    if (position_in(origins) == origins.end()) {
        origins = shared_origins();
    }
    origins.erase(position_in(origins), origins.end());
    return origins;
}

}  // namespace

Findings check(const std::string& file_or_preset) {
    std::vector<Origin> origins = origins_beneath(file_or_preset);
    const Findings beneath = origins.empty() ? Findings() : load(origins).findings;
    origins.push_back({file_or_preset, true});
    Findings findings = load(origins).findings;
    for (const auto list : {&Findings::errors, &Findings::warnings, &Findings::hints}) {
        std::erase_if(findings.*list, [&](const std::string& message) {
            return std::ranges::count(beneath.*list, message) > 0;
        });
    }
    return findings;
}

bool is_preset(std::string_view name) { return find_preset(name) != nullptr; }

}  // namespace barehand::settings
