#pragma once

#include <optional>

#include "core/filter/bones.h"
#include "core/filter/quality.h"

namespace barehand {

/// Decides whether a hand can have got from its last good sample to the next.
class Judge {
public:
    struct Verdict {
        Quality quality = Quality::kGood;
        bool jumped = false;  // good, but no continuation of what came before
    };

    Verdict assess(Time now, const Bones& bones);

private:
    struct Sighting {
        Time time{};
        Pose wrist;
        BoneLengths lengths_m = BoneLengths::Zero();
        std::optional<Vec3> velocity;
    };

    static Quality continuity(const Sighting& from, const Sighting& to);
    static float unlikeness_m(const Sighting& first, const Sighting& second);
    void accept(const Sighting& seen, bool continues);

    std::optional<Sighting> good_;
    std::optional<Sighting> rival_;  // the latest of a run of refused samples that agree with each other
    Time rival_since_{};
    Quality rival_fault_ = Quality::kGood;
};

}  // namespace barehand
