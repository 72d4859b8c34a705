barehand_module(simulator actor.cpp anatomy.cpp default_map_story.cpp shapes.cpp story.cpp USES barehand_trace)
