#include "judge/score.h"

unsigned case_credit(const struct assignment *assignment, enum verdict verdict, bool right_value)
{
    /* Or else a memory error on top of a wrong answer would raise the mark. */
    return verdict == VERDICT_MEMORY_ERROR && !right_value ? 0 : assignment->credit[verdict];
}

void tally_add(struct tally *tally, unsigned weight, unsigned credit)
{
    tally->earned += (uint64_t)weight * credit;
    tally->possible += (uint64_t)weight * FULL_CREDIT;
}

unsigned tally_score(const struct tally *tally, unsigned points)
{
    __extension__ unsigned __int128 product = (unsigned __int128)tally->earned * points;
    return tally->possible ? (unsigned)(product / tally->possible) : 0;
}

unsigned warning_deduction(const struct assignment *assignment, size_t warnings, unsigned score)
{
    uint64_t deduction = (uint64_t)assignment->warning_points * warnings;
    deduction = deduction < assignment->warning_most ? deduction : assignment->warning_most;
    return deduction < score ? (unsigned)deduction : score;
}
