#include "pipeline/params.h"

namespace barehand {

std::vector<GestureReference> bound_gestures(const HandParams& hand) {
    std::vector<GestureReference> bound;
    for (const GestureBinding& binding : hand.controller.bindings) {
        bound.push_back(binding.source);
    }
    for (const CommandBinding& binding : hand.commands) {
        bound.push_back({binding.gesture});
    }
    return bound;
}

}  // namespace barehand
