#include "support/test_app.h"

#include <algorithm>

namespace barehand::test {

TestApp::TestApp(const Options& options)
    : Sandbox(options), App(options.app_name, options.api_version, options.extensions, options.engine_name) {
    if (options.start_session) {
        start_session();
    }
}

XrAction TestApp::bind(XrActionType type, const std::string& input, const std::string& profile,
                       XrActionSet set) {
    if (set == XR_NULL_HANDLE) {
        set = common_set_ = common_set_ != XR_NULL_HANDLE ? common_set_ : make_set("common");
    }
    if (std::count(bound_sets_.begin(), bound_sets_.end(), set) == 0) {
        bound_sets_.push_back(set);
    }
    const XrAction action = make_action(set, "action" + std::to_string(++actions_made_), type);
    bind(action, input, profile);
    return action;
}

void TestApp::bind(XrAction action, const std::string& input, const std::string& profile) {
    bindings_[profile].emplace_back(action, input);
}

void TestApp::attach_bound() {
    for (const auto& [profile, bindings] : std::exchange(bindings_, {})) {
        suggest(profile, bindings);
    }
    attach(bound_sets_);
}

XrResult TestApp::step(const trace::Frame& frame) {
    next_frame(frame);
    return sync();
}

void TestApp::play(const sim::Story& story, const EachFrame& each) {
    story.play([&](const trace::Frame& frame) {
        step(frame);
        if (each) {
            each(frame);
        }
    });
}

void TestApp::hold(Side side, const sim::Shape& shape, double seconds, const EachFrame& each) {
    constexpr double kSettleS = 0.4;
    constexpr double kChangeS = 0.15;
    sim::Story story;
    for (const Side shown : kSides) {
        if (held_shapes_[shown]) {
            story.hand(shown).shape(*held_shapes_[shown]);
        }
    }
    story.hand(side).hold(held_shapes_[side] ? 0 : kSettleS).shape(shape, kChangeS).hold(seconds);
    held_shapes_[side] = shape;
    play(story, each);
}

std::vector<std::string> TestApp::bound_sources(XrAction action) const {
    const XrBoundSourcesForActionEnumerateInfo info{XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO, nullptr,
                                                    action};
    std::uint32_t count = 0;
    check(xrEnumerateBoundSourcesForAction(session, &info, 0, &count, nullptr));
    std::vector<XrPath> paths(count);
    check(xrEnumerateBoundSourcesForAction(session, &info, count, &count, paths.data()));
    std::vector<std::string> sources(count);
    std::transform(paths.begin(), paths.end(), sources.begin(), [&](XrPath source) { return text(source); });
    return sources;
}

std::string TestApp::source_name(const std::string& source, XrInputSourceLocalizedNameFlags parts) const {
    const XrInputSourceLocalizedNameGetInfo info{XR_TYPE_INPUT_SOURCE_LOCALIZED_NAME_GET_INFO, nullptr,
                                                 path(source), parts};
    std::uint32_t count = 0;
    check(xrGetInputSourceLocalizedName(session, &info, 0, &count, nullptr));
    std::vector<char> name(count + 1);
    check(xrGetInputSourceLocalizedName(session, &info, count, &count, name.data()));
    return name.data();
}

XrResult TestApp::vibrate(XrAction action, app::Subaction hand, float amplitude) {
    const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, action, path(hand)};
    const XrHapticVibration vibration{XR_TYPE_HAPTIC_VIBRATION, nullptr, XR_MIN_HAPTIC_DURATION,
                                      XR_FREQUENCY_UNSPECIFIED, amplitude};
    return xrApplyHapticFeedback(session, &info, reinterpret_cast<const XrHapticBaseHeader*>(&vibration));
}

XrResult result_of(const std::function<void()>& call) {
    try {
        call();
        return XR_SUCCESS;
    } catch (const app::CallFailed& failure) {
        return failure.result;
    }
}

bool loader_has_version_11() {
    return result_of([] { TestApp({.layer = false, .api_version = XR_API_VERSION_1_1}); }) == XR_SUCCESS;
}

}  // namespace barehand::test
