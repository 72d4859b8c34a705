#include "filter/hand_smoother.h"

#include "filter/tuning.h"

namespace barehand {
namespace {

template <int Size, class Whole>
auto values_for(const Channel<Size>& /*channel*/, Whole& bones, int start) {
    return bones.values.template segment<Size>(start);
}

}  // namespace

template <class Self, class Visit>
void HandSmoother::each_channel(Self& self, Visit visit) {
    visit(self.wrist_orientation_, 0, kWristOrientationTuning);
    visit(self.wrist_position_, 4, kWristPositionTuning);
    visit(self.palm_, Bones::kPalmStart, kFingerTuning);
    int start = Bones::kFingersStart;
    for (auto& finger : self.fingers_) {
        visit(finger, start, kFingerTuning);
        start += Bones::kFingerSize;
    }
}

void HandSmoother::restart(const Bones& sample) {
    each_channel(*this, [&](auto& channel, int start, const PartTuning& part) {
        channel.restart(values_for(channel, sample, start), part);
    });
    bones_ = sample;
}

void HandSmoother::update(const FilterParams& params, const Bones& sample, Seconds elapsed) {
    pace_.advance(elapsed);
    each_channel(*this, [&](auto& channel, int start, const PartTuning& part) {
        channel.update(values_for(channel, sample, start), pace_, params, part);
        values_for(channel, bones_, start) = channel.value();
    });
}

Trend HandSmoother::trend() const {
    Trend trend{.wrist_acceleration = wrist_position_.acceleration()};
    each_channel(*this, [&](const auto& channel, int start, const PartTuning& /*part*/) {
        values_for(channel, trend.rates, start) = channel.rate();
    });
    return trend;
}

}  // namespace barehand
