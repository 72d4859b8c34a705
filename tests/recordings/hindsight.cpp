#include "recordings/hindsight.h"

#include <algorithm>
#include <functional>
#include <span>

#include "core/hand/shape.h"

namespace barehand::test {
namespace {

struct Sample {
    double time_s = 0;
    bool is_seen = false;
    float gap_mm = 0;
    float index_deg = 0;
    float others_deg = 0;  // the mean of the last three fingers
    std::string* label = nullptr;
};

using Samples = std::span<const Sample>;
using SampleTest = std::function<bool(const Sample&)>;

Sample sample_of(trace::Frame& frame, Side side) {
    trace::Hand& hand = frame.hands[side];
    hand.label.clear();
    const auto bend_deg = [&](Finger finger) { return to_degrees(curls_of(hand.joints)[finger].full_rad()); };
    return {trace::to_seconds(frame.t),
            hand.active,
            to_mm(gap_m(hand.joints, kThumbTip, hand.joints, kIndexTip)),
            bend_deg(kIndex),
            (bend_deg(kMiddle) + bend_deg(kRing) + bend_deg(kLittle)) / 3,
            &hand.label};
}

/// The maximal runs of consecutive tracked samples that pass `test`.
std::vector<Samples> runs_of(Samples samples, const SampleTest& test) {
    const auto passes = [&](const Sample& sample) { return sample.is_seen && test(sample); };
    std::vector<Samples> runs;
    for (auto first = std::ranges::find_if(samples, passes); first != samples.end();) {
        const auto end = std::find_if_not(first, samples.end(), passes);
        runs.emplace_back(first, end);
        first = std::find_if(end, samples.end(), passes);
    }
    return runs;
}

/// Extends `run` within `all` by these times.
Samples widened(Samples all, Samples run, double before_s, double after_s) {
    return {std::ranges::lower_bound(all, run.front().time_s - before_s, {}, &Sample::time_s),
            std::ranges::upper_bound(all, run.back().time_s + after_s, {}, &Sample::time_s)};
}

void add_label(Samples run, const std::string& word) {
    for (const Sample& sample : run) {
        *sample.label += word + ' ';
    }
}

bool is_seen(const Sample& sample) { return sample.is_seen; }

void label_taps(Samples all) {
    const auto is_loose = [](const Sample& sample) { return sample.is_seen && sample.others_deg < 115; };
    for (const Samples near : runs_of(all, [](const Sample& sample) { return sample.gap_mm < 20; })) {
        const Samples around = widened(all, near, 0.25, 0.15);
        const std::vector<Samples> contacts =
            runs_of(near, [](const Sample& sample) { return sample.gap_mm < 5; });
        if (contacts.size() == 1 && contacts[0].size() > 1 && around.data() != all.data() &&
            std::ranges::all_of(around, is_loose)) {
            add_label(contacts[0], "trigger");
        } else if (std::ranges::any_of(near, [](const Sample& sample) {
                       return sample.gap_mm < 13 && sample.index_deg < 150;
                   })) {
            add_label(widened(all, near, 0, 0.05), "trigger?");
        }
    }
}

void label_fists(Samples all) {
    for (const Samples closed : runs_of(all, [](const Sample& sample) { return sample.others_deg > 100; })) {
        const Samples around = widened(all, closed, 0.25, 0);
        const std::vector<Samples> tight =
            runs_of(closed, [](const Sample& sample) { return sample.others_deg > 165; });
        // A hand that opens only for an instant has shifted its grip, and may keep it.
        const bool was_open = std::all_of(around.begin(), around.begin() + (closed.data() - around.data()),
                                          [](const Sample& sample) { return sample.others_deg <= 165; });
        const bool is_fist = was_open && tight.size() == 1 &&
                             tight[0].back().time_s - tight[0].front().time_s > 0.2 &&
                             around.data() != all.data() && std::ranges::all_of(around, is_seen);
        if (is_fist) {
            add_label(tight[0], "squeeze");
        }
        // Away from its tight part, a closed hand may ease and close again.
        for (const Samples loose : runs_of(closed, [&](const Sample& sample) {
                 return sample.others_deg > 110 && (!is_fist || sample.others_deg <= 165);
             })) {
            add_label(loose, "squeeze?");
        }
        // An index that was held out of the grip may pull the trigger as it curls.
        for (const Samples out :
             runs_of(closed, [](const Sample& sample) { return sample.index_deg < 115; })) {
            if (out.back().time_s - out.front().time_s > 0.3) {
                add_label(runs_of(widened(all, out.last(1), 0, 1), is_seen).front(), "trigger?");
            }
        }
    }
}

}  // namespace

void label_in_hindsight(std::vector<trace::Frame>& frames) {
    for (const Side side : kSides) {
        std::vector<Sample> samples(frames.size());
        std::ranges::transform(frames, samples.begin(),
                               [&](trace::Frame& frame) { return sample_of(frame, side); });
        label_taps(samples);
        label_fists(samples);
    }
}

}  // namespace barehand::test
