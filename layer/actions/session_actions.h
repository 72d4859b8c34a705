#pragma once

#include <utility>

#include "layer/actions/eye_gaze.h"
#include "layer/actions/real_controller.h"

namespace barehand {
class Pipeline;
struct RawFrame;
namespace settings {
struct Settings;
}  // namespace settings
}  // namespace barehand

namespace barehand::layer {

/// The actions attached to one session, and what drives each hand's.
class SessionActions {
public:
    SessionActions(const Runtime& runtime, XrSession session, const Catalog& catalog,
                   std::span<const XrActionSet> attached);
    SessionActions(const SessionActions&) = delete;
    SessionActions& operator=(const SessionActions&) = delete;

    /// The probe sets, which must be attached and synced along with the app's.
    static std::vector<XrActionSet> probe_sets(const Catalog& catalog);
    /// The app's sync with the probe sets added. It is valid until the next call.
    XrActionsSyncInfo with_probes(const XrActionsSyncInfo& info);

    /// Call at the attach, and with new settings.
    void choose_profiles(const settings::Settings& settings);
    /// Call after the runtime's own sync has succeeded.
    void sync(const XrActionsSyncInfo& info, const settings::Settings& settings, World& world,
              const RawFrame& raw, Pipeline& pipeline);
    /// Call when focus is lost.
    void suspend();
    void destroy_handles() const;

    /// Whether the profile that the app sees has changed, by the layer's doing, since this was last asked.
    bool take_profile_change() { return std::exchange(profile_changed_, false); }
    /// Null where the hand is the runtime's.
    [[nodiscard]] const Profile* emulated_profile(Side side) const {
        return handovers_[side].route().profile;
    }
    /// The profile that the hand gets whenever it is emulated. Null if the app bound none that can be
    /// emulated.
    [[nodiscard]] const Profile* profile_for(Side side) const { return chosen_profiles_[side]; }
    [[nodiscard]] std::span<const BoundProfile> bound_profiles() const { return bound_profiles_; }
    [[nodiscard]] XrPath path_of(const Profile& profile) const { return profile_paths_.at(&profile); }

    [[nodiscard]] std::optional<Scope> scope_of(XrPath subaction) const;
    [[nodiscard]] AttachedActions& attached() { return attached_; }
    [[nodiscard]] ActionTable& table() { return table_; }
    [[nodiscard]] DeviceProbe& probe() { return probe_; }
    [[nodiscard]] const EyeGaze& eyes() const { return eyes_; }
    [[nodiscard]] const RealController& real_controller(Side side) const { return real_controllers_[side]; }
    [[nodiscard]] Time synced_at() const { return synced_at_; }

private:
    void add_actions(const Catalog& catalog, const SetRecord& set);
    void read_activity(const XrActionsSyncInfo& info);

    const Runtime& runtime_;
    std::vector<std::shared_ptr<const SetRecord>> sets_;
    std::map<XrActionSet, std::size_t> set_indices_;
    std::vector<SetActivity> activity_;
    std::vector<PerHand<bool>> declared_hands_;  // by set: as a subaction path of any of its actions
    std::vector<XrActionSet> probe_sets_;
    XrActionSet pathless_set_ = XR_NULL_HANDLE;
    std::vector<XrActiveActionSet> merged_sets_;
    std::map<const Profile*, XrPath> profile_paths_;  // those that the app suggested
    std::vector<BoundProfile> bound_profiles_;
    AttachedActions attached_;
    ActionTable table_;
    DeviceProbe probe_;
    EyeGaze eyes_;
    PerHand<RealController> real_controllers_;
    PerHand<Handover> handovers_;
    PerHand<const Profile*> real_profiles_{};  // the last real controller's, which a bare hand then keeps
    PerHand<const Profile*> chosen_profiles_{};
    PerHand<XrPath> reported_profiles_{};
    Time synced_at_{0};
    bool profile_changed_ = false;
};

}  // namespace barehand::layer
