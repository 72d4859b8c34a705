#pragma once

#include <map>
#include <string>
#include <vector>

#include "clients/differential/scenario.h"
#include "support/test_app.h"

namespace barehand::test {

/// Everything that an app was told after one sync, keyed by the query.
struct Answers {
    std::map<std::string, std::string> common;  // These must match between a controller and a bare hand.
    std::map<std::string, std::string> exact;   // Poses and names, which match only between controllers.
};

/// Makes every action query that an app can make, both valid and invalid.
class Questions {
public:
    Questions(TestApp& app, const Scenario& scenario);

    /// Takes the scenario's actions, in order.
    void add(XrAction action);
    Answers ask(XrSpace base, XrTime time);

private:
    struct Asked {
        std::string name;
        XrAction action = XR_NULL_HANDLE;
        XrActionType type = XR_ACTION_TYPE_BOOLEAN_INPUT;
        bool is_on_both_hands = false;
        std::map<std::string, XrSpace> spaces;
    };

    std::string describe_change_time(const XrActionStateGetInfo& info, bool is_active, XrTime time);
    template <typename State, typename Getter>
    std::string state_of(Getter getter, XrStructureType type, const XrActionStateGetInfo& info);
    std::string state_of(XrActionType type, XrAction action, XrPath subaction);
    static std::map<std::string, std::string>& part_for(const Asked& asked, const std::string& hand,
                                                        Answers& answers);
    void ask_sources(const Asked& asked, Answers& answers) const;
    void ask_spaces(const Asked& asked, XrSpace base, XrTime time, Answers& answers) const;

    TestApp& app_;
    const Scenario& scenario_;
    std::map<std::string, XrPath> subactions_;
    PerHand<XrHandTrackerEXT> trackers_;
    std::vector<Asked> asked_;
    std::map<std::pair<XrAction, XrPath>, std::optional<XrTime>> change_times_;
};

}  // namespace barehand::test
