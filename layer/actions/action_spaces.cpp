#include "layer/actions/action_spaces.h"

namespace barehand::layer {
namespace {

std::optional<Side> side_with_arm_model(SessionActions& actions, std::size_t action, Scope scope) {
    for (const Side side : kSides) {
        if ((scope == side || scope == kAllSources) && actions.real_controller(side).arm_position() &&
            actions.table().spec(action).bound_to[side]) {
            return side;
        }
    }
    return std::nullopt;
}

Placement placement_of(SessionActions& actions, std::size_t action, Scope scope) {
    const ActionTable::Slot& slot = actions.table().slot(action, scope);
    // An active pose action without an emulated pose follows a real controller.
    if (slot.overridden && (slot.pose || !slot.state.active)) {
        return {.is_emulated = true, .source = slot.pose, .was_hand_present = slot.pose_present};
    }
    Placement real{.arm = side_with_arm_model(actions, action, scope)};
    if (slot.overridden && slot.real_side) {
        real.substitute = actions.attached().space_of(action, *slot.real_side);
    }
    return real;
}

}  // namespace

void ActionSpaces::add(XrSpace handle, std::shared_ptr<const ActionRecord> action, XrPath subaction) {
    spaces_.push_back({handle, std::move(action), subaction});
}

void ActionSpaces::remove(XrSpace handle) {
    std::erase_if(spaces_, [&](const Space& space) { return space.handle == handle; });
}

void ActionSpaces::publish(SessionActions& actions) {
    // These go first, so that the render thread finds no space on an arm that is not yet there.
    published_.publish([&](PublishedFrame::Contents& frame) {
        frame.synced_at = actions.synced_at();
        for (const Side side : kSides) {
            frame.arms[side] = actions.real_controller(side).arm_position();
        }
    });
    for (Space& space : spaces_) {
        if (!space.index) {
            space.index = actions.attached().index_of(*space.action);
            space.scope = actions.scope_of(space.subaction);
        }
        if (!space.index || !space.scope) {
            continue;
        }
        if (const Placement placement = placement_of(actions, *space.index, *space.scope);
            placement != space.published) {
            space.published = placement;
            published_.publish([&](PublishedFrame::Contents& frame) {
                frame.spaces.at(space.handle).placement = placement;
            });
        }
    }
}

}  // namespace barehand::layer
