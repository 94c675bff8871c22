print("read", input())
