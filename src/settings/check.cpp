#include "settings/check.h"

#include <algorithm>

#include "settings/load.h"
#include "settings/presets.h"

namespace barehand::settings {

Findings check(const std::string& file_or_preset) {
    std::vector<Origin> origins = shared_origins();
    origins.erase(std::find_if(origins.begin(), origins.end(),
                               [&](const Origin& origin) {
                                   std::error_code absent;
                                   return std::filesystem::equivalent(origin.file_or_preset, file_or_preset,
                                                                      absent);
                               }),
                  origins.end());
    const Findings beneath = origins.empty() ? Findings() : load(origins).findings;
    origins.push_back({file_or_preset, true});
    Findings findings = load(origins).findings;
    // Findings come in the order of their files.
    for (const auto list : {&Findings::errors, &Findings::warnings}) {
        std::vector<std::string>& all = findings.*list;
        all.erase(
            all.begin(),
            std::mismatch(all.begin(), all.end(), (beneath.*list).begin(), (beneath.*list).end()).first);
    }
    return findings;
}

bool is_preset(std::string_view name) { return find_preset(name) != nullptr; }

}  // namespace barehand::settings
