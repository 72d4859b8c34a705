#include "link/launch_request.h"

#include <fmt/format.h>

#include <map>
#include <random>
#include <sstream>

#include "link/status.h"
#include "platform/system.h"

// The variable holds KEY=VALUE fields with '&' between them, as a URL's query does. JSON would not do, since
// a path need not be UTF-8.
namespace barehand::link {
namespace {

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string escape(const std::string& value) {
    return replace_all(replace_all(value, "%", "%25"), "&", "%26");
}

std::string unescape(const std::string& value) {
    return replace_all(replace_all(value, "%26", "&"), "%25", "%");
}

}  // namespace

std::string hand_to_apps(LaunchRequest request) {
    std::random_device random;
    request.id = fmt::format("{:08x}{:08x}", random(), random());
    platform::set_variable(
        kLinkVariable,
        fmt::format("version={}&id={}&program={}&every_step={:d}&record={}", kLinkVersion, request.id,
                    escape(request.program), request.reports_every_step, escape(request.record_to.string())));
    return request.id;
}

LaunchRequest inherited_launch_request() {
    std::map<std::string, std::string> fields;
    std::istringstream text(platform::variable(kLinkVariable).value_or(""));
    for (std::string key, value; std::getline(text, key, '=') && std::getline(text, value, '&');) {
        fields[key] = unescape(value);
    }
    if (fields["version"] != std::to_string(kLinkVersion)) {
        return {fields["id"]};
    }
    return {fields["id"], fields["program"], fields["every_step"] == "1", fields["record"]};
}

std::filesystem::path recording_target(const LaunchRequest& request) {
    return request.record_to.empty()
               ? std::filesystem::path(platform::variable("BAREHAND_RECORD").value_or(""))
               : request.record_to;
}

}  // namespace barehand::link
