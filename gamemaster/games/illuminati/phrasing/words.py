"""The phrases that several kinds of order share."""

from gamemaster.api.phrasing import ALL, NOTHING, PUT

CONTROL = """control|take|take over|takeover|grab|seize|capture|get|acquire|recruit|conquer|steal
    |snag|nab|snatch|claim|annex|absorb|infiltrate|subvert|pinch|nick|ctrl|take control
    |poach|swipe|enlist|win over"""
SPEND = f"""spend|bet|{PUT}|put in|pay|pledge|bid|chip in|kick in|pitch in|commit|invest|add|use
    |contribute|go with|risk|pump|burn|sink|fund|stake|wager|splash|splash out|fork out|shell out
    |blow|budget|allocate|lob|hurl|fling|me down for|i'm in for|go up to|can spare|afford|approve
    |approved|authorise|authorize|sign off on|good for"""
ENOUGH = f"""{ALL}|whatever it takes|whatever is needed|whatever's needed|as much as it takes
    |as much as needed|enough|what it takes|whatever's necessary|whatever is necessary"""
MOVE = f"""transfer|move|send|shift|give|{PUT}|pass|pull|take|bring|go to|shuffle|top up|funnel
    |sweep|empty|pay|wire|slide|hand|drain|gets"""
_KEEPING = "|".join(
    f"{verb} {money}"
    for verb in ("keep", "save", "hold on to", "hang on to", "sit on")
    for money in (
        "money",
        "cash",
        "pennies",
        "megabucks",
        "mb",
        "funds",
        "coins",
        "powder",
        "wallet shut",
    )
)
THRIFT = f"""{NOTHING}|NUMBER:0|not spend|no money|no cash|no mb|no funds|no spend|not pay|not put
    |not waste|without spending|{_KEEPING}"""
SIDES = {
    "for|support|help|back|in favor|in favour|yes side": "For",
    "against|oppose|block|defend|the no side": "Against",
}
IF = "if|only if|as long as|so long as|provided|providing|assuming"
# A special that turns a roll is kept unless it changes the outcome, so these go without saying.
ON_A_BAD_ROLL = """if|in case|only|roll|dice|fail|miss|lose|fluff|wrong|bad|badly|against me|way
    |succeed|work|win|make it|through|lucky|not work|not make it|not go|not enough|needed|he|she
    |they|ready|keep ready|keep armed|is|backup|insurance|reserve|standby|on hand|attack|would win
    |would work|would succeed|would fail|comes to it"""
HAVING = "i own|of my money|from my treasury"
