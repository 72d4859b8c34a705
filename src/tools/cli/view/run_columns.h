#pragma once

#include <istream>
#include <map>

#include "core/pipeline/diagnostics.h"
#include "tools/cli/app/presses.h"
#include "tools/cli/common/why.h"
#include "tools/cli/view/column.h"
#include "tools/cli/view/near_misses.h"

namespace barehand::cli {

/// What the page shows of a replay with one configuration.
class RunColumns {
public:
    explicit RunColumns(std::string name) : name_(std::move(name)) {}

    void add(const trace::Frame& seen, Time display_time);
    /// After the last frame, takes in the layer's reports. Returns false if they are cut short.
    [[nodiscard]] bool finish(std::istream& reports);

    friend void to_json(nlohmann::json& json, const RunColumns& columns);

private:
    struct Gesture {
        GestureLegend legend;
        Column value{0.01};
        Column on;
        Column why;     // an index into the hand's sentences
        Column blamed;  // and into its conditions
        std::size_t sentence = 0;
    };

    struct Condition {
        ConditionLegend legend;
        Column value{0.1};
        int depth = 0;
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
        HandLegend legend;
        std::vector<GestureReading> last_readings;
        std::map<Sentence, std::size_t> sentences;  // with places for ids, numbered as they came
        NearMissFinder near_miss_finder;
        std::vector<NearMiss> near_misses;
    };

    static void take_legend(const HandLegend& legend, Hand& hand);
    static void take_sentences(const HandReading& reading, Hand& hand);
    static void take_diagnostics(std::size_t frame, Time time, const HandDiagnostics& diagnostics,
                                 Hand& hand);
    [[nodiscard]] nlohmann::json json_of(Side side) const;

    std::string name_;
    std::vector<Time> display_times_;
    app::PressFinder press_finder_;
    std::vector<app::Press> presses_;
    Column paused_;
    Column switched_;
    PerHand<Hand> hands_;
};

}  // namespace barehand::cli
