#include "assignment/oversight.h"

#include "assignment/function.h"

const char *oversight_of_change(struct arena *arena, const struct group *group, unsigned parameter)
{
    const struct signature *signature = &group->functions.items[0].signature;
    if (parameter >= signature->param_count)
        return NULL;
    const char *name = signature->params[parameter].name;
    const struct node *params = node_get(function_node(group, signature->name), "params");
    if (node_get(node_get(params, name), "direction"))
        return NULL;
    return arena_printf(arena,
                        "%s: the reference's %s changes %s, which is not compared. Give it "
                        "'direction: inout' under params, or 'direction: in' if that is meant",
                        node_where(arena, group->node), signature->name, name);
}

const char *oversight_of_print(struct arena *arena, const struct group *group,
                               const struct trial *trial)
{
    struct call call;
    if (group->kind != GROUP_FUNCTIONS || trial->judges_output ||
        !call_next(&(struct bytes){trial->inputs.data, trial->inputs.size}, &call) ||
        call_link(&call, LINK_MUTE, 0))
        return NULL;
    return arena_printf(arena,
                        "%s: the reference's %s prints, and that is not compared. Write "
                        "'output: lines' in the group, or 'ignore: stdout' if that is meant",
                        node_where(arena, group->node), group->subject);
}
