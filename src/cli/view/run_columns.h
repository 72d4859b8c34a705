#pragma once

#include <istream>

#include "cli/app/presses.h"
#include "cli/view/column.h"
#include "pipeline/diagnostics.h"

namespace barehand::cli {

/// What the page shows of a replay with one configuration.
class RunColumns {
public:
    explicit RunColumns(std::string name) : name_(std::move(name)) {}

    void add(const trace::Frame& seen, Time display_time);
    /// After the last frame, takes in the layer's reports.
    void finish(std::istream& reports);

    friend void to_json(nlohmann::json& json, const RunColumns& columns);

private:
    struct Gesture {
        GestureLegend legend;
        Column value{0.01};
        Column obstacle;
        Column blamed;  // an index into the hand's conditions
    };

    struct Condition {
        ConditionLegend legend;
        Column value{0.1};
    };

    struct Hand {
        SkeletonColumns skeleton;
        VectorColumns ray_origin;
        VectorColumns ray_direction;
        Column source;
        Column quality;
        Column asleep;
        // A command may change the preset. These hold all that was ever in use, and the places say where the
        // present legend's entries are.
        std::vector<Gesture> gestures;
        std::vector<Condition> conditions;
        std::vector<std::size_t> gesture_places;
        std::vector<std::size_t> condition_places;
    };

    static void take_legend(const HandLegend& legend, Hand& hand);
    static void take_diagnostics(std::size_t frame, const HandDiagnostics& diagnostics, Hand& hand);
    [[nodiscard]] nlohmann::json json_of(Side side) const;

    std::string name_;
    std::vector<Time> display_times_;
    app::PressFinder press_finder_;
    std::vector<app::Press> presses_;
    Column paused_;
    PerHand<Hand> hands_;
};

}  // namespace barehand::cli
