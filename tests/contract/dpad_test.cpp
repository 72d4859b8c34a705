// XR_EXT_dpad_binding on emulated sticks and pads.
#include "contract/checks.h"

namespace barehand::test {
namespace {

/// Where the stick or pad is for a while, and how hard it is pushed in.
struct Push {
    float x;
    float y;
    float force = 0;
};

/// A fist steps through the pushes. Returns the directions that are down in each, such as "up right".
std::vector<std::string> directions_for(const std::vector<Push>& pushes, const std::string& profile,
                                        const std::string& control,
                                        std::optional<XrInteractionProfileDpadBindingEXT> settings = {}) {
    std::string config = R"({"bindings": {"squeeze": "fist")";
    const std::string force = profile == kValveIndex ? "trackpad/force" : "trackpad/click";
    for (const auto& [input, part] :
         {std::pair{control + "/x", &Push::x}, {control + "/y", &Push::y}, {force, &Push::force}}) {
        config += R"(, "/input/)" + input + R"(": {"gesture": "fist", "step_ms": 100, "value": [0)";
        for (const Push& push : pushes) {
            config += ", " + std::to_string(push.*part);
        }
        config += "]}";
    }
    TestApp app(
        {.config = config + "}}",
         .extensions = {XR_KHR_BINDING_MODIFICATION_EXTENSION_NAME, XR_EXT_DPAD_BINDING_EXTENSION_NAME}});
    XrActionSet set = app.make_set("menu");
    const std::array<std::string, 5> names{"up", "down", "left", "right", "center"};
    std::vector<app::Suggestion> bindings;
    bindings.reserve(names.size() + 1);
    for (const std::string& name : names) {
        bindings.emplace_back(app.make_action(set, name, kBoolean), (control + "/dpad_").append(name));
    }
    bindings.emplace_back(app.make_action(set, "fist", kBoolean), "squeeze");
    const XrBindingModificationBaseHeaderKHR* change = nullptr;
    if (settings) {
        settings->type = XR_TYPE_INTERACTION_PROFILE_DPAD_BINDING_EXT;
        settings->binding = app.path("/user/hand/right/input/" + control);
        settings->actionSet = set;
        change = reinterpret_cast<const XrBindingModificationBaseHeaderKHR*>(&*settings);
    }
    const XrBindingModificationsKHR changes{XR_TYPE_BINDING_MODIFICATIONS_KHR, nullptr, 1, &change};
    app.suggest(profile, bindings, settings ? &changes : nullptr);
    settings = XrInteractionProfileDpadBindingEXT{};  // the layer must have made a copy
    app.attach({set});

    std::vector<std::string> seen;
    int frames_held = 0;
    app.hold(kRight, sim::fist(), 0.1 * static_cast<double>(pushes.size() + 2), [&](const trace::Frame&) {
        frames_held += static_cast<int>(app.get_boolean(bindings.back().first).currentState);
        if (frames_held > 9 && frames_held % 9 == 5 && seen.size() < pushes.size()) {
            std::string& down = seen.emplace_back();
            for (std::size_t index = 0; index < names.size(); ++index) {
                if (app.get_boolean(bindings[index].first).currentState != XR_FALSE) {
                    down.append(down.empty() ? "" : " ").append(names[index]);
                }
            }
        }
    });
    return seen;
}

XrInteractionProfileDpadBindingEXT dpad_with(float centre, float wedge_deg, bool sticky) {
    return {.forceThreshold = 0.5F,
            .forceThresholdReleased = 0.4F,
            .centerRegion = centre,
            .wedgeAngle = from_degrees(wedge_deg),
            .isSticky = static_cast<XrBool32>(sticky)};
}

TEST(Dpad, AStickPressesOneDirectionBeyondHalfWay) {
    EXPECT_THAT(directions_for({{0, 1}, {0, -0.6F}, {-0.7F, 0.6F}, {0.4F, 0}, {1, 0}}, kTouch, "thumbstick"),
                ElementsAre("up", "down", "left", "", "right"));
}

TEST(Dpad, TheAppSetsTheCentreAndTheWedges) {
    const std::vector<Push> pushes{{0.3F, 0}, {0.6F, 0.6F}};
    EXPECT_THAT(directions_for(pushes, kTouch, "thumbstick", dpad_with(0.2F, 135, false)),
                ElementsAre("right", "up right"));
    EXPECT_THAT(directions_for(pushes, kTouch, "thumbstick", dpad_with(0.5F, 45, false)),
                ElementsAre("", ""));
}

TEST(Dpad, StickyKeepsTheFirstDirectionUntilTheStickIsBack) {
    EXPECT_THAT(
        directions_for({{0, 1}, {1, 0}, {0, 0}, {1, 0}}, kTouch, "thumbstick", dpad_with(0.5F, 90, true)),
        ElementsAre("up", "up", "", "right"));
}

TEST(Dpad, APadNeedsItsClickAndHasACentre) {
    EXPECT_THAT(directions_for({{0, 1, 0}, {0, 1, 1}, {0.1F, 0, 1}, {0, 0, 0}}, kVive, "trackpad"),
                ElementsAre("", "up", "center", ""));
}

TEST(Dpad, APadWithoutAClickGoesByForceWithHysteresis) {
    EXPECT_THAT(
        directions_for({{1, 0, 0.45F}, {1, 0, 0.55F}, {1, 0, 0.45F}, {1, 0, 0.35F}}, kValveIndex, "trackpad"),
        ElementsAre("", "right", "right", ""));
}

}  // namespace
}  // namespace barehand::test
