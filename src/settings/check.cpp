#include "settings/check.h"

#include <algorithm>

#include "settings/last_good.h"
#include "settings/load.h"
#include "settings/presets.h"

namespace barehand::settings {
namespace {

std::vector<Origin>::iterator position_of(const std::filesystem::path& file, std::vector<Origin>& origins) {
    return std::ranges::find_if(origins, [&](const Origin& origin) {
        std::error_code absent;
        return std::filesystem::equivalent(locate(origin), file, absent);
    });
}

/// The origins of the app that `file` belongs to, if it is an app's own file; otherwise those that all apps
/// share.
std::vector<Origin> origins_around(const std::filesystem::path& file) {
    const std::string app = file.stem().string();
    std::vector<Origin> origins = origins_for(app, app);
    const auto own = position_of(file, origins);
    return own != origins.end() && !own->app_names.empty() ? origins : shared_origins();
}

}  // namespace

void keep_if_good(const std::string& file) {
    std::vector<Origin> origins = origins_around(file);
    if (position_of(file, origins) != origins.end()) {
        LastGood last_good(LastGood::Access::kReadAndWrite);
        load(origins, &last_good);
    }
}

Findings check(const std::string& file_or_preset) {
    std::vector<Origin> origins = origins_around(file_or_preset);
    origins.erase(position_of(file_or_preset, origins), origins.end());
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
