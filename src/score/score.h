#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/hand/side.h"

// Compares the presses that happened with those that were meant.
namespace barehand::score {

/// A time interval in which one control was pressed, or was meant to be.
struct Span {
    Side side = kLeft;
    std::string name;
    double from_s = 0;
    double to_s = 0;
};

/// Turns per-frame on/off states into spans. A span that is still on ends at the latest frame.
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

/// A meant span, and the press that was paired with it.
struct Hit {
    Span meant;
    Span press;

    [[nodiscard]] double delay_s() const { return press.from_s - meant.from_s; }
};

/// True positives (hits), false negatives (misses) and false positives (extras).
struct Score {
    std::vector<Hit> hits;
    std::vector<Span> misses;
    std::vector<Span> extras;  // This includes a second press within one meant span.

    /// The quantile of the hits' delays, for `share` from 0 to 1. There must be at least one hit.
    [[nodiscard]] double delay_s(double share) const;
};

/// Pairs each meant span with one press of the same hand and name that overlaps it, or starts up to 0.3 s
/// after it as a tap does. A press that starts in an `unscored` span of its hand and name is never extra.
/// Each list must be sorted by time.
Score compare(const std::vector<Span>& meant, const std::vector<Span>& pressed,
              const std::vector<Span>& unscored = {});

}  // namespace barehand::score
