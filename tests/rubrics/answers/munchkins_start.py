left, right = -1, 1
munchkin_count = 3
monster_count = 3
boat_capacity = 2
start_state = (munchkin_count, monster_count, left)

def goal(s):
    return s[0] == 0 and s[1] == 0

def legal(s):
    banks = [(s[0], s[1]), (munchkin_count - s[0], monster_count - s[1])]
    return all(k >= 0 and m >= 0 and (k == 0 or k >= m) for k, m in banks)

def after(s):
    for k, m in [(1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]:
        yield (s[0] + k * s[2], s[1] + m * s[2], -s[2])

def enter(s): pass
def leave(s): pass

def search(path):
    enter(path[-1])
    if goal(path[-1]):
        return path
    for s in after(path[-1]):
        if legal(s) and s not in path:
            found = search(path + [s])
            if found:
                return found
    leave(path[-1])

def solve():
    return search([start_state])

def loads(path):
    return [(abs(a[0] - b[0]), abs(a[1] - b[1]), b) for a, b in zip(path, path[1:])]

def side(s):
    return "left" if s[2] == left else "right"

def print_state(s):
    print("-" * 30)
    print("Munchkins\t" + str(s[0]) + "\t\tMunchkins\t" + str(3 - s[0]))
    print("Monsters\t" + str(s[1]) + "\t\tMonsters\t" + str(3 - s[1]))
    print(s[2], "\t\t\t\t Boat")
    print("-" * 30)

assert goal((0, 0, right)) and legal((0, 3, right))
