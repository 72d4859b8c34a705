#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/setup/doctor.h"
#include "platform/log_phrases.h"
#include "platform/system.h"
#include "settings/load.h"

namespace barehand::cli {

void check_config(const std::optional<LastApp>& app, Diagnosis& diagnosis) {
    const LastApp last = app.value_or(LastApp{});
    const std::string engine = logged(last, platform::phrase::kEngine).value_or("");
    const settings::Loaded loaded = settings::load(settings::origins_for(last.name, last.program, engine));
    diagnosis.push_back(
        {Finding::kOk, "config-files",
         fmt::format("In use{}: {}", app ? " for the last app" : "", fmt::join(loaded.used, ", "))});
    if (platform::variable_is_on("BAREHAND_CONFIG_ONLY")) {
        diagnosis.push_back({Finding::kWarning, "config-only",
                             "BAREHAND_CONFIG_ONLY is set, so your files are not read", "Unset it."});
    }
    for (const std::string& error : loaded.findings.errors) {
        diagnosis.push_back({Finding::kProblem, "config-error", error,
                             "Mend that; until then the whole file is left out. `barehand config check FILE` "
                             "tries it again."});
    }
    for (const std::string& warning : loaded.findings.warnings) {
        diagnosis.push_back({Finding::kWarning, "config-warning", warning, "Correct or remove that key."});
    }
}

}  // namespace barehand::cli
