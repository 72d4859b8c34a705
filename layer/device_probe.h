#pragma once

#include "layer/runtime_actions.h"
#include "layer/world.h"
#include "source/arbiter.h"

namespace barehand::layer {

/// All null if the runtime refuses any part. `serial` keeps the names of successive sets apart.
ProbeSet create_probe_set(const Runtime& runtime, unsigned serial);
std::vector<XrActionSuggestedBinding> probe_bindings(const Runtime& runtime, const ProbeSet& probe,
                                                     const Suggestion& suggestion);

/// Watches the runtime's own controllers. The probe set has the lowest priority, so that it takes nothing
/// from the app. Where one of the app's sets outranks it, the app's action is read in its place.
class DeviceProbe {
public:
    DeviceProbe(const Runtime& runtime, XrSession session) : runtime_(runtime), session_(session) {}

    void add_profile(const Suggestion& suggestion, const AttachedActions& actions, const ActionTable& table);
    /// Call after a sync of the runtime's.
    void read(World& world, XrTime time, std::span<const SetActivity> sets, AttachedActions& actions);
    void profile_may_have_changed() { profiles_stale_ = true; }

    [[nodiscard]] const Device& device(Side side) const { return devices_[side]; }
    [[nodiscard]] XrPath profile_path(Side side) const { return profile_paths_[side]; }
    [[nodiscard]] const Profile* profile(Side side) const {
        return current_[side] != nullptr ? current_[side]->profile : nullptr;
    }

private:
    struct Witness {
        std::size_t action;
        std::size_t set;
        bool is_grip;
        XrSpace space = XR_NULL_HANDLE;
    };

    struct Watched {
        const Profile* profile = nullptr;
        ProbeSet probe;
        PerHand<XrSpace> grip_spaces{};
        PerHand<std::vector<Witness>> witnesses;
    };

    void refresh_profile(Side side);
    /// The app's action that receives the grip pose in place of the probe, if one does.
    Witness* grip_witness(Side side, std::span<const SetActivity> sets);
    [[nodiscard]] bool any_probe_active() const;
    void read_device(Side side, World& world, XrTime time, std::span<const SetActivity> sets,
                     AttachedActions& actions);
    XrSpace grip_space(XrSpace& space, XrAction action, XrPath subaction) const;

    const Runtime& runtime_;
    XrSession session_;
    std::map<XrPath, Watched> profiles_;
    std::vector<XrAction> grip_probes_;
    PerHand<Watched*> current_{};
    PerHand<XrPath> profile_paths_{};
    PerHand<Device> devices_;
    bool profiles_stale_ = true;
};

}  // namespace barehand::layer
