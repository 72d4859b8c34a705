#include "action/profiles.h"

#include <algorithm>
#include <initializer_list>
#include <type_traits>
#include <vector>

namespace barehand {
namespace {

using Inputs = ProfileInputs;
using Profiles = FixedList<Profile, 24>;
using InputPaths = FixedList<std::string_view, Channels().size() - kFirstPathChannel>;
static_assert(std::is_trivially_destructible_v<Profiles>);

/// Concatenates lists of inputs.
Inputs concat(std::initializer_list<Inputs> parts) {
    Inputs all;
    for (const Inputs& part : parts) {
        all.append({part.begin(), part.end()});
    }
    return all;
}

/// The table of interaction profiles. A row is {path below /interaction_profiles/, title, inputs}, followed
/// by a DeviceKind if the device is not a controller. An input is one of:
///
///     {"trigger/value", kTrigger}     the control drives it on both hands
///     {"x/click", kPrimary, kLeft}    only the left controller has it
///     {"trigger/force"}               it stays at 0 unless a gesture is bound to its path
///
/// Earlier rows win a tie in choose_profile(). docs/design/extending.md shows how to add a profile.
Profiles make_profiles() {
    // Groups of inputs that several profiles share.
    const Inputs analog{{"trigger/value", kTrigger}, {"squeeze/value", kSqueeze}};
    const Inputs stick{
        {"thumbstick/x", kStickX}, {"thumbstick/y", kStickY}, {"thumbstick/click", kStickClick}};
    const Inputs pad_as_stick{{"trackpad/x", kStickX},
                              {"trackpad/y", kStickY},
                              {"trackpad/click", kStickClick},
                              {"trackpad/touch", kStickTouch}};
    // On a controller that also has a thumbstick, the trackpad stays at rest, or one push would drive both.
    const Inputs idle_pad{{"trackpad/x"}, {"trackpad/y"}, {"trackpad/touch"}};
    const Inputs buttons{{"x/click", kPrimary, kLeft},
                         {"y/click", kSecondary, kLeft},
                         {"a/click", kPrimary, kRight},
                         {"b/click", kSecondary, kRight}};
    const Inputs touches{{"x/touch", kPrimaryTouch, kLeft},  {"y/touch", kSecondaryTouch, kLeft},
                         {"a/touch", kPrimaryTouch, kRight}, {"b/touch", kSecondaryTouch, kRight},
                         {"trigger/touch", kTriggerTouch},   {"thumbstick/touch", kStickTouch}};
    const Inputs touch_without_thumbrest = concat(
        {analog, stick, buttons, touches, {{"menu/click", kMenu, kLeft}, {"system/click", kSystem, kRight}}});
    const Inputs touch = concat({touch_without_thumbrest, {{"thumbrest/touch", kThumbTouch}}});
    const Inputs proximity{{"trigger/proximity", kTriggerTouch},
                           {"thumb_resting_surfaces/proximity", kThumbTouch}};
    const Inputs proximity_fb{{"trigger/proximity_fb", kTriggerTouch},
                              {"thumb_fb/proximity_fb", kThumbTouch}};
    const Inputs curl{{"trigger_curl/value", kTriggerTouch}, {"trigger_slide/value"}};

    return {
        {"oculus/touch_controller", "Oculus Touch Controller", concat({touch, proximity, proximity_fb})},
        {"meta/touch_controller_quest_2", "Meta Quest 2 Touch Controller", concat({touch, proximity})},
        {"meta/touch_plus_controller", "Meta Touch Plus Controller",
         concat({touch, proximity, curl, {{"trigger/force"}}})},
        {"meta/touch_controller_plus", "Meta Touch Plus Controller",
         concat({touch,
                 {{"trigger/force"},
                  {"trigger/curl_meta", kTriggerTouch},
                  {"trigger/slide_meta"},
                  {"trigger/proximity_meta", kTriggerTouch},
                  {"thumb_meta/proximity_meta", kThumbTouch}}})},
        {"meta/touch_pro_controller", "Meta Touch Pro Controller",
         concat({touch, proximity, curl, {{"thumbrest/force"}, {"stylus/force"}}})},
        {"facebook/touch_controller_pro", "Meta Touch Pro Controller",
         concat({touch,
                 proximity_fb,
                 {{"thumbrest/force"},
                  {"stylus_fb/force"},
                  {"trigger/curl_fb", kTriggerTouch},
                  {"trigger/slide_fb"}}})},
        {"meta/touch_controller_rift_cv1", "Oculus Rift Touch Controller", concat({touch, proximity})},
        {"meta/touch_controller_quest_1_rift_s", "Oculus Quest Touch Controller",
         concat({touch_without_thumbrest, proximity})},
        // The Index controller has no menu button, so the menu control drives its system button.
        {"valve/index_controller", "Valve Index Controller",
         concat({analog,
                 stick,
                 idle_pad,
                 {{"trigger/click", kTrigger},
                  {"trigger/touch", kTriggerTouch},
                  {"squeeze/force", kSqueeze},
                  {"a/click", kPrimary},
                  {"a/touch", kPrimaryTouch},
                  {"b/click", kSecondary},
                  {"b/touch", kSecondaryTouch},
                  {"system/click", kMenu},
                  {"system/touch", kMenu},
                  {"thumbstick/touch", kThumbTouch},
                  {"trackpad/force"}}})},
        {"bytedance/pico4_controller", "Pico 4 Controller",
         concat({analog,
                 stick,
                 buttons,
                 touches,
                 {{"trigger/click", kTrigger},
                  {"squeeze/click", kSqueeze},
                  {"menu/click", kMenu, kLeft},
                  {"system/click", kSystem}}})},
        {"hp/mixed_reality_controller", "HP Reverb G2 Controller",
         concat({analog, stick, buttons, {{"menu/click", kMenu}}})},
        {"khr/generic_controller", "Generic Controller",
         concat({analog, stick, {{"primary/click", kPrimary}, {"secondary/click", kSecondary}}})},
        {"microsoft/motion_controller", "Windows Mixed Reality Controller",
         concat({stick,
                 idle_pad,
                 {{"trigger/value", kTrigger},
                  {"squeeze/click", kSqueeze},
                  {"menu/click", kMenu},
                  {"trackpad/click", kPrimary}}})},
        {"htc/vive_controller", "HTC Vive Controller",
         concat({pad_as_stick,
                 {{"trigger/value", kTrigger},
                  {"trigger/click", kTrigger},
                  {"squeeze/click", kSqueeze},
                  {"menu/click", kMenu},
                  {"system/click", kSystem}}})},
        {"oculus/go_controller", "Oculus Go Controller",
         concat({pad_as_stick,
                 {{"trigger/click", kTrigger}, {"back/click", kMenu}, {"system/click", kSystem}}})},
        {"google/daydream_controller", "Google Daydream Controller",
         concat({pad_as_stick, {{"select/click", kTrigger}}})},
        {"ext/hand_interaction_ext",
         "Hand Interaction",
         {{"pinch_ext/value", kTrigger},
          {"pinch_ext/ready_ext", kPresent},
          {"aim_activate_ext/value", kTrigger},
          {"aim_activate_ext/ready_ext", kPresent},
          {"grasp_ext/value", kSqueeze},
          {"grasp_ext/ready_ext", kPresent}},
         DeviceKind::kHand},
        {"microsoft/hand_interaction",
         "Microsoft Hand Interaction",
         {{"select/value", kTrigger}, {"squeeze/value", kSqueeze}},
         DeviceKind::kHand},
        {"khr/simple_controller",
         "Simple Controller",
         {{"select/click", kTrigger}, {"menu/click", kMenu}},
         DeviceKind::kControllerOrHand},
    };
}

InputPaths make_input_paths() {
    std::vector<std::string_view> paths;
    for (const Profile& profile : known_profiles()) {
        for (const ProfileInput& input : profile.inputs) {
            paths.push_back(input.path);
        }
    }
    std::sort(paths.begin(), paths.end());
    InputPaths distinct;
    distinct.append({paths.begin(), std::unique(paths.begin(), paths.end())});
    return distinct;
}

}  // namespace

const ProfileInput* Profile::find(std::string_view path, Side side) const {
    const auto* found = std::find_if(inputs.begin(), inputs.end(), [&](const ProfileInput& input) {
        return input.path == path && input.exists_on(side);
    });
    return found == inputs.end() ? nullptr : found;
}

bool Profile::has(ChannelId channel, Side side) const {
    return channel >= kFirstPathChannel
               ? find(known_input_paths()[channel - kFirstPathChannel], side) != nullptr
               : std::any_of(inputs.begin(), inputs.end(), [&](const ProfileInput& input) {
                     return input.control == channel && input.exists_on(side);
                 });
}

std::span<const Profile> known_profiles() {
    static const Profiles profiles = make_profiles();
    return {profiles.begin(), profiles.end()};
}

const Profile* find_profile(std::string_view name) {
    for (const Profile& profile : known_profiles()) {
        if (profile.name == name) {
            return &profile;
        }
    }
    return nullptr;
}

std::span<const std::string_view> known_input_paths() {
    static const InputPaths paths = make_input_paths();
    return {paths.begin(), paths.end()};
}

std::optional<ChannelId> channel_of_path(std::string_view path) {
    const auto paths = known_input_paths();
    const auto found = std::find(paths.begin(), paths.end(), path);
    return found == paths.end()
               ? std::nullopt
               : std::optional(kFirstPathChannel + static_cast<ChannelId>(found - paths.begin()));
}

}  // namespace barehand
