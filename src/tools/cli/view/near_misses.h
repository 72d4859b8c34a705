#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/gesture/reading.h"
#include "core/hand/units.h"

namespace barehand::cli {

/// An interval in which the hand came close to a gesture that presses something, but the gesture did not turn
/// on.
struct NearMiss {
    std::string gesture;
    std::size_t first_frame = 0;
    std::size_t last_frame = 0;
    std::size_t nearest_frame = 0;  // The frame in which it came closest.
    std::string why;
    std::optional<std::string> remedy;
    Time last_time{0};
};

/// Finds one hand's near misses in the recognizer's readings.
class NearMissFinder {
public:
    void add(std::size_t frame, Time time, const HandLegend& legend, const HandReading& reading);
    /// Ends the attempts that are under way, and returns all near misses in the order in which they ended.
    const std::vector<NearMiss>& finish();

private:
    struct Attempt {
        NearMiss miss;
        std::pair<int, float> furthest{-1, 0};
        std::optional<Time> made_at;
        float peak_nearness = 0;
        bool is_explained = false;  // It turned on after all, or was part of another gesture.
    };

    static void update_attempt(Attempt& attempt, std::size_t frame, Time time, const HandLegend& legend,
                               const HandReading& reading, std::size_t gesture);
    void explain_by_new_presses(Time time, const HandLegend& legend, const HandReading& reading);
    void end(const std::string& gesture);

    std::map<std::string, Attempt> attempts_;
    std::map<std::string, float> least_nearness_;  // Since the last attempt, or since the hand was found.
    std::set<std::string> pressing_;
    std::vector<NearMiss> misses_;
};

}  // namespace barehand::cli
