#include "score/score.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace barehand::score {

void SpanFinder::add(Side side, const std::string& name, double time_s, bool on) {
    const auto open = open_.find({side, name});
    if (open != open_.end()) {
        spans_[open->second].to_s = time_s;
        if (!on) {
            open_.erase(open);
        }
    } else if (on) {
        open_[{side, name}] = spans_.size();
        spans_.push_back({side, name, time_s, time_s});
    }
}

double Score::delay_s(double share) const {
    std::vector<double> delays(hits.size());
    std::transform(hits.begin(), hits.end(), delays.begin(), [](const Hit& hit) { return hit.delay_s(); });
    std::sort(delays.begin(), delays.end());
    return delays.at(static_cast<std::size_t>(std::ceil(share * static_cast<double>(delays.size() - 1))));
}

Score compare(const std::vector<Span>& meant, const std::vector<Span>& pressed,
              const std::vector<Span>& unscored) {
    std::vector<std::optional<std::size_t>> press_of(meant.size());
    std::vector<bool> is_taken(pressed.size());
    // Overlapping spans are paired first, so that a missed tap cannot take the next tap's press.
    for (const double late_s : {0.0, 0.3}) {
        for (std::size_t index = 0; index < meant.size(); ++index) {
            const Span& span = meant[index];
            for (std::size_t place = 0; place < pressed.size() && !press_of[index]; ++place) {
                const Span& press = pressed[place];
                if (!is_taken[place] && press.to_s > span.from_s && press.from_s <= span.to_s + late_s &&
                    press.side == span.side && press.name == span.name) {
                    press_of[index] = place;
                    is_taken[place] = true;
                }
            }
        }
    }
    Score score;
    for (std::size_t index = 0; index < meant.size(); ++index) {
        if (press_of[index]) {
            score.hits.push_back({meant[index], pressed[*press_of[index]]});
        } else {
            score.misses.push_back(meant[index]);
        }
    }
    for (std::size_t place = 0; place < pressed.size(); ++place) {
        const Span& press = pressed[place];
        if (!is_taken[place] && std::none_of(unscored.begin(), unscored.end(), [&](const Span& span) {
                return span.side == press.side && span.name == press.name && span.from_s <= press.from_s &&
                       press.from_s <= span.to_s;
            })) {
            score.extras.push_back(press);
        }
    }
    return score;
}

}  // namespace barehand::score
