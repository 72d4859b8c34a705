#include "filter/hand_smoother.h"

#include <algorithm>

#include "filter/tuning.h"

namespace barehand {
namespace {

template <int Size, class Whole>
auto values_for(const FingerChannel<Size>& /*channel*/, Whole& bones, int start) {
    return bones.values.template segment<Size>(start);
}

}  // namespace

template <class Self, class Visit>
void HandSmoother::each_finger_channel(Self& self, Visit visit) {
    visit(self.palm_, Bones::kPalmStart);
    int start = Bones::kFingersStart;
    for (auto& finger : self.fingers_) {
        visit(finger, start);
        start += Bones::kFingerSize;
    }
}

void HandSmoother::restart(const Bones& sample) {
    wrist_orientation_.restart(sample.orientation(kWristSlot), kWristOrientationTuning);
    wrist_position_.restart(sample.position(kWristSlot), kWristPositionTuning);
    each_finger_channel(
        *this, [&](auto& channel, int start) { channel.restart(values_for(channel, sample, start)); });
    bones_ = sample;
    wrist_step_.setZero();
}

[[gnu::flatten]] void HandSmoother::update(const FilterParams& params, const Bones& sample, Seconds elapsed) {
    pace_.advance(elapsed);
    wrist_orientation_.update(sample.orientation(kWristSlot), pace_, params, kWristOrientationTuning);
    wrist_position_.update(sample.position(kWristSlot), pace_, params, kWristPositionTuning);
    wrist_step_.head<4>() = wrist_orientation_.value() - bones_.orientation(kWristSlot);
    wrist_step_.tail<3>() = wrist_position_.value() - bones_.position(kWristSlot);
    bones_.orientation(kWristSlot) = wrist_orientation_.value();
    bones_.position(kWristSlot) = wrist_position_.value();
    // How slowly noise wanders is the tracker's trait, so the wrist's measure serves the fingers too.
    const float wander = (wrist_orientation_.wander() + wrist_position_.wander()) / 2;
    each_finger_channel(*this, [&](auto& channel, int start) {
        channel.update(values_for(channel, sample, start), pace_, params, wander);
        values_for(channel, bones_, start) = channel.value();
    });
}

Trend HandSmoother::trend() const {
    Trend trend{.wrist_acceleration = wrist_position_.acceleration()};
    trend.rates.orientation(kWristSlot) = wrist_orientation_.rate();
    trend.rates.position(kWristSlot) = wrist_position_.rate();
    each_finger_channel(*this, [&](const auto& channel, int start) {
        values_for(channel, trend.rates, start) = channel.rate();
    });
    return trend;
}

Trend HandSmoother::trend_between_samples(Seconds period) const {
    // Samples are seen up to a frame late, so the period says more than the last wait, unless one was missed.
    constexpr float kLongestWaitInPeriods = 1.5F;
    Trend going_on = trend();
    going_on.rates.values.head<Bones::kSlotSize>() =
        wrist_step_ / std::max(period.count(), pace_.dt / kLongestWaitInPeriods);
    going_on.wrist_acceleration.setZero();
    return going_on;
}

}  // namespace barehand
