#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/gesture/reading.h"
#include "core/hand/units.h"

namespace barehand::cli {

/// A stretch in which the hand came close to a gesture that presses something, and it did not come on.
struct NearMiss {
    std::string gesture;
    std::size_t first_frame = 0;
    std::size_t last_frame = 0;
    std::size_t nearest_frame = 0;  // where it got furthest
    std::string why;
    std::optional<std::string> remedy;
    Time last_time{0};
};

/// For one hand.
class NearMissFinder {
public:
    void add(std::size_t frame, Time time, const HandLegend& legend, const HandReading& reading);
    /// Ends the attempts that are under way, and returns all in the order of their ends.
    const std::vector<NearMiss>& finish();

private:
    struct Attempt {
        NearMiss miss;
        std::pair<int, float> furthest{-1, 0};
        std::optional<Time> made_at;
        float peak_nearness = 0;
        bool is_explained = false;  // it came on after all, or was part of another gesture
    };

    static void follow(Attempt& attempt, std::size_t frame, Time time, const HandLegend& legend,
                       const HandReading& reading, std::size_t gesture);
    void explain_by_new_presses(Time time, const HandLegend& legend, const HandReading& reading);
    void end(const std::string& gesture);

    std::map<std::string, Attempt> attempts_;
    std::map<std::string, float> least_nearness_;  // since the last attempt, or since the hand was found
    std::set<std::string> pressing_;
    std::vector<NearMiss> misses_;
};

}  // namespace barehand::cli
