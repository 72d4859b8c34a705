barehand_module(simulator actor.cpp anatomy.cpp map_story.cpp shapes.cpp story.cpp USES barehand_trace)
