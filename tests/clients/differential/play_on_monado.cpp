#include "clients/differential/play_on_monado.h"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "clients/differential/questions.h"
#include "platform/clock.h"
#include "support/test_app.h"
#include "system/monado/headless.h"

namespace barehand::test {
namespace {

Options with_all_action_features(Options options) {
    options.extensions = {XR_EXT_HAND_TRACKING_EXTENSION_NAME,
                          XR_EXT_ACTIVE_ACTION_SET_PRIORITY_EXTENSION_NAME, platform::kClockExtension};
    options.api_version = XR_API_VERSION_1_1;
    options.variables = monado_variables();
    return options;
}

class Player {
public:
    Player(const Scenario& scenario, const Options& options)
        : app_(with_all_action_features(options)),
          questions_(app_, scenario),
          stray_set_(app_.make_set("never_attached")),
          head_(app_.make_space(XR_REFERENCE_SPACE_TYPE_VIEW)),
          stage_(app_.make_space(XR_REFERENCE_SPACE_TYPE_STAGE)),
          has_only_simple_(scenario.bindings.size() == scenario.bindings.count("khr/simple_controller")) {
        for (const std::uint32_t priority : scenario.set_priorities) {
            sets_.push_back(app_.make_set(fmt::format("set{}", sets_.size()), priority));
        }
        std::vector<XrAction> actions;
        for (const auto& [set, type, hands] : scenario.actions) {
            actions.push_back(
                app_.make_action(sets_[set], fmt::format("action{}", actions.size()), type, hands));
            questions_.add(actions.back());
        }
        for (const auto& [profile, bindings] : scenario.bindings) {
            std::vector<app::Suggestion> suggestions;
            for (const auto& [action, path] : bindings) {
                suggestions.emplace_back(actions[action], path);
            }
            app_.suggest(profile, suggestions);
        }
        app_.attach(sets_);
    }

    Answers play(const Scenario::Step& step, const PerHand<InputKind>& kinds) {
        PerHand<RemoteHand> hands;
        for (const Side side : kSides) {
            hands[side] = to_remote_hand(step.hands[side], side, kinds[side]);
            // The layer deliberately treats a simple controller that comes with joints as a bare hand.
            hands[side].tracked = hands[side].tracked && !(hands[side].controller_on && has_only_simple_);
        }
        show(hands);
        const XrResult result = sync(step);
        Answers answers = questions_.ask(stage_, present_time(app_));
        asked_at_ = std::chrono::steady_clock::now();
        answers.common["sync"] = std::to_string(result);
        wait_for_new_hands(step, kinds);
        return answers;
    }

private:
    /// A bare hand presses nothing until it has been in sight for a moment.
    void wait_for_new_hands(const Scenario::Step& step, const PerHand<InputKind>& kinds) {
        bool is_new = false;
        for (const Side side : kSides) {
            is_new = is_new ||
                     (kinds[side] == InputKind::kBareHand && step.hands[side].present && !was_present_[side]);
            was_present_[side] = step.hands[side].present;
        }
        if (is_new) {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        }
    }

    /// Sends the hands to Monado and waits until it has them. A 1 mm step of the head in the same packet
    /// marks its arrival.
    void show(const PerHand<RemoteHand>& hands) {
        constexpr float kMarkM = 0.001F;
        const auto head_x_m = [&] {
            return app_.locate(head_, stage_, present_time(app_)).pose.position.x();
        };
        const float mark_m = head_x_m() > kMarkM / 2 ? 0 : kMarkM;
        remote_.send(hands, mark_m);
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
        while (std::abs(head_x_m() - mark_m) > kMarkM / 4) {
            if (std::chrono::steady_clock::now() > deadline) {
                throw std::runtime_error("Monado did not take up the remote driver's packet");
            }
            std::this_thread::yield();
        }
        // In an app without frames, the layer treats calls that are under 2 ms apart as one frame. On a slow
        // machine a query can start a frame too, so this waits from the last query.
        std::this_thread::sleep_until(asked_at_ + std::chrono::milliseconds(3));
    }

    XrResult sync(const Scenario::Step& step) {
        std::vector<XrActiveActionSet> active;
        active.reserve(step.active_sets.size());
        for (const auto& [set, hand] : step.active_sets) {
            active.push_back({sets_[set], app_.path(hand)});
        }
        if (step.is_refused) {
            active.insert(active.begin(), {stray_set_, XR_NULL_PATH});
        }
        std::vector<XrActiveActionSetPriorityEXT> priorities;
        priorities.reserve(step.priority_overrides.size());
        for (const auto& [set, priority] : step.priority_overrides) {
            priorities.push_back({sets_[set], priority});
        }
        const XrActiveActionSetPrioritiesEXT overrides{XR_TYPE_ACTIVE_ACTION_SET_PRIORITIES_EXT, nullptr,
                                                       static_cast<std::uint32_t>(priorities.size()),
                                                       priorities.data()};
        const XrActionsSyncInfo info{XR_TYPE_ACTIONS_SYNC_INFO, priorities.empty() ? nullptr : &overrides,
                                     static_cast<std::uint32_t>(active.size()), active.data()};
        return xrSyncActions(app_.session, &info);
    }

    TestApp app_;
    Remote remote_;
    Questions questions_;
    std::vector<XrActionSet> sets_;
    XrActionSet stray_set_;
    XrSpace head_;
    XrSpace stage_;
    bool has_only_simple_;
    PerHand<bool> was_present_{};
    std::chrono::steady_clock::time_point asked_at_;
};

}  // namespace

std::vector<Answers> play_on_monado(const Scenario& scenario, const PerHand<InputKind>& kinds,
                                    const Options& options) {
    Player player(scenario, options);
    std::vector<Answers> answers;
    answers.reserve(scenario.steps.size());
    for (const Scenario::Step& step : scenario.steps) {
        answers.push_back(player.play(step, kinds));
    }
    return answers;
}

}  // namespace barehand::test
