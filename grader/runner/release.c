/* Only pointers to live blocks are followed, so nothing that a function left dangling is read. */
#include <stdlib.h>

#include "runner/runner.h"

struct walk {
    struct scope scope;
    struct pointers *roots;
    unsigned depth;
};

static void release_within(const struct type *type, char *at, struct walk walk);

static bool claim(void *block)
{
    if ((heap_flags(block) & (BLOCK_LIVE | BLOCK_CLAIMED)) != BLOCK_LIVE)
        return false;
    heap_flag(block, BLOCK_CLAIMED);
    return true;
}

static void release_elements(const struct type *element, char *block, size_t count,
                             struct walk walk)
{
    if (!element->has_pointers || !element->size)
        return;
    size_t room = heap_size(block) / element->size;
    for (size_t i = 0; i < count && i < room; i++)
        release_within(element, block + i * element->size, walk);
}

static void release_list(const struct type *type, char *node, struct walk walk)
{
    while (claim(node)) {
        size_t link = type->members[type->next_member].offset;
        char *next = heap_size(node) >= type->size ? pointer_at(node + link) : NULL;
        release_elements(type, node, 1, walk);
        free(node);
        node = next;
    }
}

static size_t elements_in_use(const struct type *type, char *block, struct scope scope)
{
    if (type->length.kind == LENGTH_PRODUCT)
        return length_value(&type->length, scope);
    if (type->length.kind != LENGTH_TERMINATED || type->target->kind != TYPE_POINTER)
        return 1;
    size_t count = 0;
    while (count < heap_size(block) / sizeof block && pointer_at(block + count * sizeof block))
        count++;
    return count;
}

static void release_pointer(const struct type *type, char *block, struct walk walk)
{
    if (!block || wire_is_link(type) || ++walk.depth > 4 * WIRE_DEEPEST)
        return;
    if (type->use == POINTER_HANDLE) {
        pointers_add(walk.roots, block);
    } else if (type->use == POINTER_LIST) {
        release_list(type->target, block, walk);
    } else if (claim(block)) {
        if (type->target->has_pointers)
            release_elements(type->target, block, elements_in_use(type, block, walk.scope), walk);
        free(block);
    }
}

static void release_within(const struct type *type, char *at, struct walk walk)
{
    if (!type->has_pointers)
        return;
    if (type->kind == TYPE_POINTER) {
        release_pointer(type, pointer_at(at), walk);
    } else if (type->kind == TYPE_ARRAY) {
        size_t count = type->length.kind == LENGTH_PRODUCT ? length_value(&type->length, walk.scope)
                                                           : type->count;
        for (size_t i = 0; i < count && i < type->count; i++)
            release_within(type->target, at + i * type->target->size, walk);
    } else {
        walk.scope = (struct scope){type, at};
        for (unsigned i = 0; i < type->member_count; i++)
            release_within(type->members[i].type, at + type->members[i].offset, walk);
    }
}

static void release_argument(unsigned index, uint64_t handed_over, struct walk walk)
{
    const struct member *member = &walk.scope.type->members[index];
    char *at = walk.scope.base + member->offset;
    const struct type *type = member->type;
    if (type->kind != TYPE_POINTER) {
        release_within(type, at, walk);
        return;
    }
    /* Once the function has freed an input, its address may be that of some other block. */
    char *block = pointer_at(at);
    if (!(heap_flags(block) & BLOCK_INPUT))
        return;
    uint64_t bit = index < 64 ? (uint64_t)1 << index : 0;
    child.progress->left_inputs |= bit;
    if (handed_over & bit) {
        heap_unflag(block, BLOCK_INPUT);
        return;
    }
    /* An argument's own block goes last, in release_kept(): it may hold another's length. */
    if (type->target && type->target->node && member->direction != DIRECTION_OUT)
        release_pointer(type, block, walk);
    else if (type->target)
        release_elements(type->target, block, SIZE_MAX, walk);
}

void release_frame(struct scope frame, uint64_t handed_over, struct pointers *roots)
{
    struct walk walk = {frame, roots, 0};
    unsigned result = frame.type->member_count - 1;
    for (unsigned i = result + 1; i-- > 0;) {
        const struct member *member = &frame.type->members[i];
        char *at = frame.base + member->offset;
        if (!member->type->has_pointers || member->release == RELEASE_BY_CALL)
            continue;
        if (member->release == RELEASE_NEVER && member->type->kind == TYPE_POINTER)
            pointers_add(roots, pointer_at(at));
        else if (member->release != RELEASE_NEVER && i == result)
            release_within(member->type, at, walk);
        else if (member->release != RELEASE_NEVER)
            release_argument(i, handed_over, walk);
    }
}

void release_kept(struct pointers *kept)
{
    for (; kept->count; kept->items[--kept->count] = NULL)
        if (heap_flags(kept->items[kept->count - 1]) & BLOCK_INPUT)
            free(kept->items[kept->count - 1]);
}
