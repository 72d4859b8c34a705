#include "clients/differential/scenario.h"

#include <algorithm>
#include <random>
#include <string_view>
#include <utility>

namespace barehand::test {
namespace {

constexpr std::size_t kSyncs = 40;

/// A binding path, and the types of action that it is tried with: boolean, float, vector, pose, haptic.
struct Input {
    std::string_view path;
    std::string_view types;
    std::optional<Side> only_on;
};
/// The paths of one button, stick or pose.
using Source = std::vector<Input>;

Source button(std::string_view click, std::string_view touch, std::optional<Side> side = {}) {
    return {{click, "bf", side}, {touch, "bf", side}};
}

/// The inputs of the profiles that Monado's remote controller supports. A stick's axes are not bound to
/// boolean actions, for which each runtime chooses its own threshold. Other cases are left out because Monado
/// binds no dpad on this stick, gives a float on select the trigger's travel, and treats a touch as a press
/// of its parent path.
std::map<std::string, std::vector<Source>> sources_by_profile() {
    const Source stick{
        {"thumbstick", "v"}, {"thumbstick/x", "f"}, {"thumbstick/y", "f"}, {"thumbstick/click", "b"}};
    const Source grip{{"grip", "p"}, {"grip/pose", "p"}};
    const Source aim{{"aim/pose", "p"}};
    const Source haptic{{"haptic", "h"}};
    return {
        {"valve/index_controller",
         {stick,
          grip,
          aim,
          haptic,
          button("a/click", "a/touch"),
          button("b/click", "b/touch"),
          {{"trigger/value", "bf"}, {"trigger/click", "bf"}, {"trigger/touch", "bf"}},
          {{"squeeze", "bf"}, {"squeeze/value", "bf"}, {"squeeze/force", "bf"}},
          {{"trackpad", "v"}, {"trackpad/force", "f"}}}},
        {"oculus/touch_controller",
         {stick,
          grip,
          aim,
          haptic,
          button("x/click", "x/touch", kLeft),
          button("y/click", "y/touch", kLeft),
          button("a/click", "a/touch", kRight),
          button("b/click", "b/touch", kRight),
          {{"trigger/value", "bf"}, {"trigger/touch", "bf"}},
          {{"squeeze", "bf"}, {"squeeze/value", "bf"}}}},
        {"khr/simple_controller", {grip, aim, haptic, {{"select", "b"}, {"select/click", "b"}}}},
    };
}

class Generator {
public:
    Generator(Scenario& scenario, unsigned seed)
        : scenario_(scenario), random_(seed), has_priorities_(seed % 2 == 0) {}

    void make_actions() {
        constexpr std::string_view kMix = "bbbbffffvvpph";
        const std::map<char, XrActionType> types{{'b', XR_ACTION_TYPE_BOOLEAN_INPUT},
                                                 {'f', XR_ACTION_TYPE_FLOAT_INPUT},
                                                 {'v', XR_ACTION_TYPE_VECTOR2F_INPUT},
                                                 {'p', XR_ACTION_TYPE_POSE_INPUT},
                                                 {'h', XR_ACTION_TYPE_VIBRATION_OUTPUT}};
        const std::vector<std::vector<Side>> hands{{}, {kLeft}, {kRight}, {kLeft, kRight}, {kRight, kLeft}};
        for (std::size_t set = 0, count = 2 + below(3); set < count; ++set) {
            scenario_.set_priorities.push_back(priority());
            for (std::size_t left = 4 + below(6); left > 0; --left) {
                letters_.push_back(any_of(kMix));
                scenario_.actions.push_back({set, types.at(letters_.back()), any_of(hands)});
            }
        }
    }

    void make_bindings() {
        const auto profiles = sources_by_profile();
        const std::string& certain =
            std::next(profiles.begin(), static_cast<int>(below(profiles.size())))->first;
        for (const auto& [profile, sources] : profiles) {
            if (profile == certain || one_in(5)) {
                bind_profile(profile, sources);
            }
        }
    }

    void make_steps() {
        Scenario::Step step;
        choose_sets(step);
        while (scenario_.steps.size() < kSyncs) {
            scenario_.steps.push_back(step);
            step.is_refused = one_in(20);
            if (!step.is_refused) {
                move(step.hands);
            }
            if (one_in(4)) {
                choose_sets(step);
            }
        }
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t times) { return below(times) == 0; }
    template <typename Choices>
    typename Choices::value_type any_of(const Choices& choices) {
        return choices[below(choices.size())];
    }
    std::uint32_t priority() { return has_priorities_ ? static_cast<std::uint32_t>(below(3)) : 0; }

    void bind_profile(const std::string& profile, const std::vector<Source>& sources) {
        // Monado resolves priority per path, whereas OpenXR specifies it per source. With one path for each
        // source, the two agree.
        std::vector<Input> inputs;
        for (const Source& source : sources) {
            const Source used = has_priorities_ ? Source{any_of(source)} : source;
            inputs.insert(inputs.end(), used.begin(), used.end());
        }
        for (std::size_t action = 0; action < letters_.size(); ++action) {
            std::vector<Input> fitting = inputs;
            std::erase_if(fitting, [&](const Input& input) {
                return input.types.find(letters_[action]) == std::string_view::npos;
            });
            // Monado combines the hands by signed value, not by magnitude, so a stick's axis is bound alone.
            const auto is_axis = [](const Input& input) {
                return input.path.ends_with("/x") || input.path.ends_with("/y");
            };
            if (const Input first = fitting.empty() ? Input{} : any_of(fitting); is_axis(first)) {
                bind(profile, action, first, any_of(kSides));
                continue;
            }
            std::erase_if(fitting, is_axis);
            for (const Side side : kSides) {
                for (std::size_t left = fitting.empty() ? 0 : below(letters_[action] == 'p' ? 2 : 3);
                     left > 0; --left) {
                    bind(profile, action, any_of(fitting), side);
                }
            }
        }
    }

    void bind(const std::string& profile, std::size_t action, const Input& input, Side side) {
        // The layer needs at least one of a controller's two poses to be queryable for each hand.
        const bool hides_aim =
            has_priorities_ && input.path == "aim/pose" && scenario_.actions[action].hands.empty();
        if (input.only_on.value_or(side) == side && !hides_aim) {
            scenario_.bindings[profile].push_back(
                {action, "/user/hand/" + std::string(name_of(side)) +
                             (input.path == "haptic" ? "/output/" : "/input/") + std::string(input.path)});
        }
    }

    /// Hands appear and disappear only at rest, because otherwise the layer deliberately adds a sync that
    /// releases their inputs.
    void move(PerHand<Scenario::Hand>& hands) {
        const auto is_at_rest = [](const Scenario::Hand& hand) {
            return hand.efforts == Scenario::Hand{}.efforts;
        };
        if (is_at_rest(hands[kLeft]) && is_at_rest(hands[kRight]) && one_in(2)) {
            hands = {{{!one_in(3)}, {!one_in(3)}}};
            return;
        }
        const bool both_relax = one_in(6);
        for (Scenario::Hand& hand : hands) {
            for (int& effort : hand.efforts) {
                effort = one_in(3) ? static_cast<int>(below(3)) : effort;
                effort = both_relax || !hand.present ? 0 : effort;
            }
        }
    }

    void choose_sets(Scenario::Step& step) {
        const std::vector<std::optional<Side>> hands{{}, {}, {}, kLeft, kRight};
        step.active_sets.clear();
        step.priority_overrides.clear();
        for (std::size_t set = 0; set < scenario_.set_priorities.size(); ++set) {
            for (int entries = any_of(std::array{0, 1, 1, 1, 2}); entries > 0; --entries) {
                step.active_sets.push_back({set, any_of(hands)});
            }
            if (one_in(4)) {
                step.priority_overrides[set] = priority();
            }
        }
        // Monado ignores a sync without sets, where OpenXR says that it makes every action inactive.
        if (step.active_sets.empty()) {
            choose_sets(step);
        }
    }

    Scenario& scenario_;
    std::mt19937 random_;
    bool has_priorities_;
    std::string letters_;  // each action's type
};

}  // namespace

Scenario::Scenario(unsigned seed) {
    Generator generator(*this, seed);
    generator.make_actions();
    generator.make_bindings();
    generator.make_steps();
}

}  // namespace barehand::test
