#pragma once

#include <istream>
#include <map>

#include "core/pipeline/diagnostics.h"
#include "tools/cli/app/presses.h"
#include "tools/cli/common/why.h"
#include "tools/cli/view/column.h"
#include "tools/cli/view/near_misses.h"

namespace barehand::cli {

/// The page's data for one replay of the trace with one configuration.
class RunColumns {
public:
    explicit RunColumns(std::string name) : name_(std::move(name)) {}

    void add(const trace::Frame& seen, Time display_time);
    /// Reads the layer's reports, after the last frame has been added. Returns false if they are truncated.
    [[nodiscard]] bool finish(std::istream& reports);

    friend void to_json(nlohmann::json& json, const RunColumns& columns);

private:
    struct Gesture {
        GestureLegend legend;
        Column value{0.01};
        Column on;
        Column why;     // An index into the hand's sentences.
        Column blamed;  // An index into the hand's conditions.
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
        // A command can change the preset during a replay. The first two lists hold every entry that was ever
        // in use, and the next two map the current legend's ids to indices in them.
        std::vector<Gesture> gestures;
        std::vector<Condition> conditions;
        std::vector<std::size_t> gesture_indices;
        std::vector<std::size_t> condition_indices;
        HandLegend legend;
        std::vector<GestureReading> last_readings;
        std::map<Sentence, std::size_t> sentences;  // Each distinct sentence, and its index.
        NearMissFinder near_miss_finder;
        std::vector<NearMiss> near_misses;
    };

    static void add_legend(const HandLegend& legend, Hand& hand);
    static void update_sentences(const HandReading& reading, Hand& hand);
    static void add_diagnostics(std::size_t frame, Time time, const HandDiagnostics& diagnostics, Hand& hand);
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
