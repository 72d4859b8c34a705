#include "core/filter/quality.h"

namespace barehand {

std::string_view name_of(Quality quality) {
    switch (quality) {
        case Quality::kGood:
            return "good";
        case Quality::kMissing:
            return "missing";
        case Quality::kMalformed:
            return "unsound";
        case Quality::kUntracked:
            return "untracked";
        case Quality::kFrozen:
            return "frozen";
        case Quality::kOtherHand:
            return "other_hand";
        case Quality::kAtOrigin:
            return "at_origin";
        case Quality::kInsideHead:
            return "inside_head";
        case Quality::kBoneLength:
            return "bone_length";
        case Quality::kSpeed:
            return "speed";
        case Quality::kAcceleration:
            return "acceleration";
        case Quality::kSpin:
            return "spin";
    }
    return "unknown";
}

}  // namespace barehand
