#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/hand/side.h"

// Compares what was pressed with what was meant.
namespace barehand::score {

/// A stretch of time in which one thing was pressed, or was meant to be.
struct Span {
    Side side = kLeft;
    std::string name;
    double from_s = 0;
    double to_s = 0;
};

/// Turns things that are on or off at each frame into spans. One that is still on ends at the last frame.
class SpanFinder {
public:
    void add(Side side, const std::string& name, double time_s, bool on);
    [[nodiscard]] bool is_on(Side side, const std::string& name) const {
        return open_.contains({side, name});
    }
    [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }

private:
    std::vector<Span> spans_;
    std::map<std::pair<Side, std::string>, std::size_t> open_;
};

struct Hit {
    Span meant;
    Span press;

    [[nodiscard]] double delay_s() const { return press.from_s - meant.from_s; }
};

struct Score {
    std::vector<Hit> hits;
    std::vector<Span> misses;
    std::vector<Span> extras;  // a second press for one span is extra too

    /// The delay that this share of the hits do not exceed. It needs a hit.
    [[nodiscard]] double delay_s(double share) const;
};

/// Pairs each meant span with one press of its name, which overlaps it or starts just after it, as a tap
/// does. A press that starts in an `unscored` span of its hand and name is never extra. Each list is in order
/// of time.
Score compare(const std::vector<Span>& meant, const std::vector<Span>& pressed,
              const std::vector<Span>& unscored = {});

}  // namespace barehand::score
