#pragma once

#include "action/press_levels.h"
#include "core/source/device.h"
#include "layer/actions/attached_actions.h"
#include "layer/spaces/world.h"

namespace barehand::layer {

/// Reads the runtime's real controllers through the probe set. That set has the lowest priority, so that it
/// takes nothing from the app. Where one of the app's sets outranks it, the app's action is read in its
/// place.
class DeviceProbe {
public:
    /// `sets` is how the app's sets took part in the latest sync.
    DeviceProbe(const Runtime& runtime, XrSession session, AttachedActions& actions,
                const std::vector<SetActivity>& sets)
        : runtime_(runtime), session_(session), actions_(actions), sets_(sets) {}

    void add_profile(const Suggestion& suggestion, const ActionTable& table);
    /// Call after the runtime's xrSyncActions.
    void read(World& world, XrTime time);
    void destroy_handles() const;
    void profile_may_have_changed() { profiles_stale_ = true; }

    [[nodiscard]] const Device& device(Side side) const { return devices_[side]; }
    [[nodiscard]] XrPath profile_path(Side side) const { return profile_paths_[side]; }
    [[nodiscard]] const Profile* profile(Side side) const {
        return current_[side] != nullptr ? current_[side]->profile : nullptr;
    }

    // These ask the runtime, and need the device to be active.
    /// The space of one of its poses, unless that is inactive. It is null if the runtime would not make it.
    std::optional<XrSpace> space_of(Side side, ProbePart pose);
    /// An input's value, from 0 to 1; a stick's axis goes from -1.
    float level_of(Side side, ProbePart input);
    PressLevels controls_of(Side side);

private:
    /// An action of the app's that is bound to the same input as a part of the probe.
    struct AppReader {
        std::size_t action;
        std::size_t set;
        ProbePart part;
    };

    struct ProfileProbe {
        const Profile* profile = nullptr;
        ProbeSet probe;
        PerHand<std::array<XrSpace, 2>> spaces{};  // by pose
        PerHand<std::vector<AppReader>> app_readers;
    };

    void refresh_profile(Side side);
    /// Whether the app's action gets the input, and the probe does not.
    [[nodiscard]] bool replaces_probe(const AppReader& reader, Side side, ProbePart part) const;
    [[nodiscard]] bool any_probe_active() const;
    void read_device(Side side, World& world, XrTime time);

    const Runtime& runtime_;
    XrSession session_;
    AttachedActions& actions_;
    const std::vector<SetActivity>& sets_;
    std::map<XrPath, ProfileProbe> profiles_;
    std::vector<XrAction> grip_probes_;
    PerHand<ProfileProbe*> current_{};
    PerHand<XrPath> profile_paths_{};
    PerHand<Device> devices_;
    bool profiles_stale_ = true;
};

}  // namespace barehand::layer
