#include "tools/cli/common/app_identity.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

namespace barehand::cli {

std::string describe(const link::Identity& app) {
    const auto started =
        static_cast<std::time_t>(std::max<std::int64_t>(app.started_unix_ns, 0) / 1'000'000'000);
    return fmt::format("\"{}\" ({}), started {:%F %T}Z", app.app, app.program, fmt::gmtime(started));
}

std::optional<std::string> version_mismatch(const link::Identity& app) {
    if (app.link_version == link::kLinkVersion && app.layer_version == BAREHAND_VERSION) {
        return std::nullopt;
    }
    return fmt::format(
        "\"{}\" has the layer of Barehand {} (link version {}), but this command is {} (link version {}); "
        "restart the app if you have upgraded, or use the command that came with its layer",
        app.app, app.layer_version, app.link_version, BAREHAND_VERSION, link::kLinkVersion);
}

}  // namespace barehand::cli
