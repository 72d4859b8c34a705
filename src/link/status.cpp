#include "link/status.h"

#include <fmt/format.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "link/presented_hand_json.h"
#include "platform/system.h"

namespace barehand::link {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, link_version, layer_version, app, program, engine, process_id,
                                   process_key, started_unix_ns, launch_id)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SuggestedProfile, path, can_be_emulated)
// Enumerations travel as numbers. The library's tables of names are statics, which exit() destroys while the
// link's thread may be using them.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Status, identity, layers_below, opt_in, missing_support, internal_failure,
                                   runtime, tracking_obstacle, emulation, hands, settings_errors,
                                   is_recorded_from_start, has_focus)

namespace {

// The status is written on the app's threads, so the library encodes only single values here. The destructor
// of its arrays and objects allocates, and would end the app if memory had run out.
template <typename Scalar>
std::string json_text(const Scalar& value) {
    return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_text(const SuggestedProfile& profile);
std::string json_text(const PresentedHand& hand);

template <typename Items>
std::string json_list(const Items& items) {
    std::string text;
    for (const auto& item : items) {
        text += (text.empty() ? "" : ", ") + json_text(item);
    }
    return '[' + text + ']';
}

std::string json_object(std::initializer_list<std::pair<std::string_view, std::string>> fields) {
    std::string text;
    for (const auto& [key, value] : fields) {
        text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ", ", key, value);
    }
    return '{' + text + '}';
}

std::string json_text(const SuggestedProfile& profile) {
    return json_object(
        {{"path", json_text(profile.path)}, {"can_be_emulated", json_text(profile.can_be_emulated)}});
}

std::string json_text(const PresentedHand& hand) {
    return json_object(
        {{"profile", json_text(hand.profile)}, {"unreached_gestures", json_list(hand.unreached_gestures)}});
}

}  // namespace

Identity identify_this_process(std::string app, std::string engine) {
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    return {.app = std::move(app),
            .program = platform::program_name(),
            .engine = std::move(engine),
            .process_id = platform::process_id(),
            .process_key = fmt::format("{}-{}", platform::process_id(), platform::process_start_ticks()),
            .started_unix_ns = now.count()};
}

std::string describe(const std::vector<SuggestedProfile>& profiles) {
    std::string text;
    for (const SuggestedProfile& profile : profiles) {
        text += fmt::format("{}{}{}", text.empty() ? "" : " ", profile.path,
                            profile.can_be_emulated ? "" : " (cannot be emulated)");
    }
    return text.empty() ? "nothing" : text;
}

std::string to_json_text(const Status& status) {
    const Identity& identity = status.identity;
    const std::string identity_text = json_object({{"link_version", json_text(identity.link_version)},
                                                   {"layer_version", json_text(identity.layer_version)},
                                                   {"app", json_text(identity.app)},
                                                   {"program", json_text(identity.program)},
                                                   {"engine", json_text(identity.engine)},
                                                   {"process_id", json_text(identity.process_id)},
                                                   {"process_key", json_text(identity.process_key)},
                                                   {"started_unix_ns", json_text(identity.started_unix_ns)},
                                                   {"launch_id", json_text(identity.launch_id)}});
    return json_object({{"identity", identity_text},
                        {"layers_below", json_list(status.layers_below)},
                        {"opt_in", json_text(status.opt_in)},
                        {"missing_support", json_text(status.missing_support)},
                        {"internal_failure", json_text(status.internal_failure)},
                        {"runtime", json_text(status.runtime)},
                        {"tracking_obstacle", json_text(status.tracking_obstacle)},
                        {"suggested_profiles",
                         status.suggested_profiles ? json_list(*status.suggested_profiles) : "null"},
                        {"emulation", json_text(status.emulation)},
                        {"hands", json_list(status.hands)},
                        {"settings_errors", json_list(status.settings_errors)},
                        {"is_recorded_from_start", json_text(status.is_recorded_from_start)},
                        {"has_focus", json_text(status.has_focus)}}) +
           '\n';
}

std::optional<Status> parse_status(std::string_view text) {
    try {
        const nlohmann::json fields = nlohmann::json::parse(text);
        if (auto identity = fields.at("identity").get<Identity>(); identity.link_version != kLinkVersion) {
            return Status{std::move(identity)};
        }
        auto status = fields.get<Status>();
        if (!fields.at("suggested_profiles").is_null()) {
            status.suggested_profiles = fields["suggested_profiles"].get<std::vector<SuggestedProfile>>();
        }
        return status;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

}  // namespace barehand::link
