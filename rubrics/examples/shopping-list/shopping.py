"""A shopping list that is kept in list.txt from one run to the next."""


def load() -> list[str]:
    try:
        with open("list.txt", encoding="utf-8") as file:
            return file.read().splitlines()
    except FileNotFoundError:
        return []


def save(items: list[str]) -> None:
    with open("list.txt", "w", encoding="utf-8") as file:
        file.writelines(item + "\n" for item in items)


items = load()
while True:
    print("1 Show, 2 Add, 3 Remove, 4 Save and quit")
    choice = input("Choice: ")
    if choice == "1":
        print("\n".join(items) or "The list is empty")
    elif choice == "2":
        items.append(input("Item: "))
    elif choice == "3":
        item = input("Item: ")
        if item in items:
            items.remove(item)
        else:
            print("Not on the list")
    elif choice == "4":
        save(items)
        break
    else:
        print("Unknown choice")
