#include "calibration/guide.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/atomic_file.h"
#include "platform/system.h"
#include "settings/intent_gestures.h"
#include "trace/writer.h"

namespace barehand::calibration {
namespace {

constexpr Seconds kRestTime{2};
/// Someone who cannot make a gesture is not kept waiting for longer.
constexpr Seconds kPatience{10};
/// Once one hand is done, the other has this long for each attempt. Many people use only one.
constexpr Seconds kPatienceForOtherHand{4};
/// Over four minutes at 120 Hz, and about 70 MB.
constexpr std::size_t kMostFrames = 30'000;

bool decides(const HandParams& hand, IntentId id) {
    const bool is_masked = is_pinch(id) && hand.intent.masked()[kPinchingFingers[id]];
    return !is_masked && std::ranges::count(hand.gestures.gestures, std::optional(id), &Gesture::intent) > 0;
}

bool drags_a_stick(const HandParams& hand, std::string_view gesture) {
    return std::ranges::any_of(hand.controller.bindings, [&](const GestureBinding& binding) {
        return binding.stick && binding.gesture_name == gesture;
    });
}

}  // namespace

Guide::Guide(std::shared_ptr<const PipelineParams> own)
    : own_(std::move(own)),
      practice_{.masked = {(*own_)[kLeft].intent.masked(), (*own_)[kRight].intent.masked()}},
      defaults_(default_params(practice_)),
      replay_(std::make_unique<score::CoreReplay>(defaults_)),
      prompts_(1) {
    for (const IntentId id : {kIndexPinch, kMiddlePinch, kRingPinch, kLittlePinch, kGrip}) {
        if (decides((*own_)[kLeft], id) || decides((*own_)[kRight], id)) {
            prompts_.insert(prompts_.end(), {{id}, {}});
        }
    }
}

void Guide::add(const RawFrame& raw) {
    if (is_finished() || (last_clock_ && raw.clock() <= *last_clock_)) {
        return;
    }
    // A gap, as while the session had no focus, takes nothing from the person's time.
    const Time elapsed = std::min(raw.clock() - last_clock_.value_or(raw.clock()), as_time(from_ms(500)));
    last_clock_ = raw.clock();
    recorded_ += elapsed;
    trace::Frame& frame = practice_.frames.emplace_back(trace::Frame{.t = recorded_, .head = raw.head});
    frame.hands = {recording::as_recorded(raw.hands[kLeft]), recording::as_recorded(raw.hands[kRight])};

    const Frame& measured = replay_->step(without_head(frame));
    bool sees_a_hand = false;
    for (const Side side : kSides) {
        sees_a_hand = sees_a_hand || measured.intents[side].presence.is_steady();
        if (const std::optional<IntentSample> sample = sample_in(measured, side)) {
            series_[side].push_back(*sample);
        }
    }
    waited_ += sees_a_hand ? Seconds(elapsed) : Seconds(0);

    Prompt& prompt = prompts_[current_];
    if (prompt.gesture) {
        count_attempts(prompt, *prompt.gesture, trace::to_seconds(recorded_));
    } else if (waited_ >= kRestTime) {
        advance();
    }
    while (practice_.frames.size() >= kMostFrames && !is_finished()) {
        advance();
    }
}

void Guide::count_attempts(Prompt& prompt, IntentId gesture, double now_s) {
    constexpr double kReopeningS = 0.4;
    bool any_is_done = false;
    bool all_are_done = takes_part(kLeft) || takes_part(kRight);
    for (const Side side : kSides) {
        if (!takes_part(side) || !decides((*own_)[side], gesture)) {
            continue;
        }
        std::vector<Attempt>& attempts = prompt.attempts[side];
        const std::size_t before = attempts.size();
        // An attempt that has been shown as counted is not taken back.
        if (auto found = find_prompted_attempts(series_[side], gesture, (*defaults_)[side].intent);
            found.size() >= before) {
            attempts = std::move(found);
        }
        waited_ = attempts.size() > before && before < kEnoughAttempts ? Seconds(0) : waited_;
        any_is_done = any_is_done || attempts.size() >= kEnoughAttempts;
        all_are_done =
            all_are_done && attempts.size() >= kEnoughAttempts && now_s - attempts.back().to_s > kReopeningS;
    }
    if (all_are_done || waited_ >= (any_is_done ? kPatienceForOtherHand : kPatience)) {
        advance();
    }
}

void Guide::skip() {
    if (!is_finished() && prompts_[current_].gesture) {
        advance();
    }
}

void Guide::note_click() {
    constexpr double kLongestClickS = 2;
    const double now_s = trace::to_seconds(recorded_);
    excuse(kIndexPinch, now_s - kLongestClickS, now_s);
}

void Guide::excuse(IntentId gesture, double from_s, double to_s) {
    for (const Side side : kSides) {
        practice_.unscored.push_back({side, std::string(settings::kIntentGestures[gesture]), from_s, to_s});
    }
    std::ranges::stable_sort(practice_.unscored, {}, &score::Span::from_s);
}

void Guide::advance() {
    // An attempt that was too brief to count, or that came after the prompt, was meant all the same.
    if (const Prompt& ended = prompts_[current_];
        ended.gesture && ended.first_frame < practice_.frames.size()) {
        excuse(*ended.gesture, trace::to_seconds(practice_.frames[ended.first_frame].t),
               trace::to_seconds(recorded_) + kRestTime.count());
    }
    // The end of a rest is the open hand that the next gesture's first attempt starts from.
    constexpr std::ptrdiff_t kLeadInSamples = 15;
    for (std::vector<IntentSample>& series : series_) {
        const std::ptrdiff_t kept =
            prompts_[current_].gesture ? 0 : std::min(kLeadInSamples, std::ssize(series));
        series.erase(series.begin(), series.end() - kept);
    }
    waited_ = Seconds(0);
    if (++current_ < prompts_.size()) {
        prompts_[current_].first_frame = practice_.frames.size();
    }
}

float Guide::rest_progress() const { return std::min(1.0F, waited_ / kRestTime); }

std::vector<Fit> Guide::fit() const {
    std::vector<Fit> fits;
    for (const Prompt& prompt : prompts_) {
        for (const Side side : kSides) {
            const auto& defaults = (*defaults_)[side].intent.thresholds;
            if (const std::optional<Fit> fitted =
                    prompt.gesture
                        ? fit_to(side, *prompt.gesture, prompt.attempts[side], defaults[*prompt.gesture])
                        : std::nullopt) {
                fits.push_back(*fitted);
            }
        }
    }
    drop_unverified(practice_, nlohmann::json::object(), fits);
    return fits;
}

/// A gesture may press wherever it is excused. During a counted attempt it must, unless it only takes hold of
/// a stick, which nobody was asked to drag or to tap.
std::string Guide::label_of(const Prompt& prompt, Side side, double time_s) const {
    const auto is_now = [&](const auto& span) { return span.from_s <= time_s && time_s <= span.to_s; };
    const std::string name(prompt.gesture ? settings::kIntentGestures[*prompt.gesture] : "rest");
    const bool must_press =
        std::ranges::any_of(prompt.attempts[side], is_now) && !drags_a_stick((*own_)[side], name);
    std::string label = "prompt:" + name + (must_press ? " " + name : "");
    for (const score::Span& span : practice_.unscored) {
        if (span.side == side && is_now(span) && !(must_press && span.name == name)) {
            label += fmt::format(" {}?{}", span.name,
                                 drags_a_stick((*own_)[side], span.name) ? " stick_click?" : "");
        }
    }
    return label;
}

std::filesystem::path Guide::save_trace(const std::filesystem::path& wanted) const {
    if (const std::error_code failure = platform::create_folders(wanted.parent_path())) {
        platform::refuse_output(wanted, failure);
    }
    platform::AtomicFile file(wanted, platform::IfTaken::kAddNumber);
    trace::write(
        file.stream(),
        trace::Header{.notes = {{"recorded_by", "Barehand " BAREHAND_VERSION},
                                {"labels", "the calibration's prompts, and the attempts that it counted"}}});
    std::size_t prompt = 0;
    for (std::size_t index = 0; index < practice_.frames.size(); ++index) {
        while (prompt < current_ && prompt + 1 < prompts_.size() &&
               prompts_[prompt + 1].first_frame <= index) {
            ++prompt;
        }
        trace::Frame frame = practice_.frames[index];
        for (const Side side : kSides) {
            frame.hands[side].label = label_of(prompts_[prompt], side, trace::to_seconds(frame.t));
        }
        trace::write(file.stream(), frame);
    }
    return file.finish();
}

}  // namespace barehand::calibration
