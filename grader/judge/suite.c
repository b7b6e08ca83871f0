#include "judge/suite.h"

#include "judge/detail.h"

struct judgement judge_suite_test(const struct scene *scene, const struct outcome *outcome)
{
    const struct file *report = files_find(&outcome->files, "cgrade-suite-report");
    if (outcome->ending != ENDING_RETURNED ||
        (report && bytes_equal(report->content, bytes_of("passed"))))
        return judge_ending(scene, outcome);
    if (!report) {
        struct outcome exited = *outcome;
        exited.ending = ENDING_EXITED;
        return judge_ending(scene, &exited);
    }
    struct bytes text = report->content;
    text.size -= text.size && text.data[text.size - 1] == '\n';
    struct judgement judgement =
        failure_new(scene, VERDICT_WRONG_ANSWER, 0, text_visible(scene->arena, text));
    judgement.returned = true;
    detail_add_output(scene, judgement.detail, outcome, true);
    return judgement;
}
