"""Writes the example CSV files beside this script. The shop, its site and its customers are made up."""

import csv
import random
from datetime import datetime, timedelta
from pathlib import Path

FOLDER = Path(__file__).parent
OPENING = datetime(2026, 1, 5)
DAYS = 175
CUSTOMERS = 300
STORES = ("Harbour", "Hillside", "Station")

# department: category: (product, price, chance of being in any basket)
SHELVES = {
    "dairy": {
        "milk": [("whole milk", 1.20, 0.22), ("skimmed milk", 1.15, 0.08), ("oat milk", 1.90, 0.05)],
        "cheese": [("cheddar", 3.40, 0.06), ("parmesan", 4.80, 0.02), ("brie", 3.90, 0.02)],
        "chilled": [("butter", 2.30, 0.05), ("yogurt", 0.95, 0.09), ("eggs", 2.60, 0.12)],
    },
    "bakery": {
        "bread": [("white bread", 1.10, 0.12), ("wheat bread", 1.40, 0.09), ("baguette", 1.00, 0.04)],
        "pastry": [("croissant", 0.90, 0.04), ("muffin", 1.30, 0.03)],
    },
    "produce": {
        "fruit": [("bananas", 1.05, 0.17), ("apples", 2.10, 0.10), ("limes", 0.80, 0.02)],
        "vegetables": [("tomatoes", 1.60, 0.08), ("onions", 0.85, 0.07), ("avocado", 1.25, 0.03)],
    },
    "pantry": {
        "italian": [("pasta", 1.00, 0.03), ("tomato sauce", 1.75, 0.02), ("olive oil", 6.50, 0.02)],
        "breakfast": [("cereal", 2.90, 0.07), ("granola", 3.60, 0.03), ("jam", 2.20, 0.02)],
        "snacks": [("tortilla chips", 1.80, 0.03), ("salsa", 2.00, 0.01), ("chocolate", 1.50, 0.08)],
    },
    "drinks": {
        "hot drinks": [("coffee", 5.20, 0.06), ("coffee beans", 8.90, 0.01), ("tea", 2.40, 0.06)],
        "soft drinks": [("cola", 1.70, 0.14), ("own cola", 0.75, 0.11)],
        "alcohol": [("beer", 7.50, 0.05), ("red wine", 9.80, 0.04)],
    },
    "household": {
        "baby": [("diapers", 8.40, 0.00), ("baby wipes", 1.95, 0.01)],
        "kitchen": [("coffee grinder", 24.00, 0.015), ("descaler", 4.50, 0.005)],
    },
}
PRODUCTS = [
    (product, category, department, price, chance)
    for department, categories in SHELVES.items()
    for category, products in categories.items()
    for product, price, chance in products
]
OWN_BRAND = {"whole milk", "skimmed milk", "white bread", "pasta", "own cola", "eggs", "tea", "baby wipes"}

# The chance that a trip is for this meal, and the chance of each ingredient if so.
MEALS = [
    (0.10, {"pasta": 0.95, "tomato sauce": 0.85, "parmesan": 0.55, "red wine": 0.30}),
    (0.06, {"tortilla chips": 0.95, "salsa": 0.80, "avocado": 0.55, "limes": 0.45, "beer": 0.45}),
    (0.04, {"baguette": 0.85, "brie": 0.85, "red wine": 0.60}),
]
# One product brings another in the same basket.
COMPANIONS = [
    ("cereal", "whole milk", 0.65),
    ("granola", "yogurt", 0.60),
    ("granola", "oat milk", 0.45),
    ("jam", "white bread", 0.55),
    ("jam", "butter", 0.50),
    ("diapers", "baby wipes", 0.65),
    ("diapers", "beer", 0.35),
]
# One product brings another on the customer's next trip.
FOLLOWERS = [("coffee grinder", "coffee beans", 0.80), ("coffee beans", "descaler", 0.35)]


def make_customer(rng, customer_id):
    age = round(rng.triangular(18, 85, 36))
    children = 25 <= age <= 48 and rng.random() < 0.55
    area = rng.choice(("city", "city", "suburb", "rural"))
    income = round(rng.gauss(52_000 - 14 * (age - 50) ** 2, 8_000), -2)
    app = rng.random() < (0.85 if age < 35 else 0.45 if age < 60 else 0.10)
    weekly_spend = round(rng.gauss(55 + 35 * children + 12 * (area == "rural"), 11), 2)
    churned = rng.random() < (0.70 if area == "rural" and not app else 0.08)
    yes = {True: "yes", False: "no"}
    return {
        "customer_id": customer_id,
        "age": age,
        "income": int(income),
        "area": area,
        "children": yes[children],
        "app": yes[app],
        "weekly_spend": weekly_spend,
        "churned": yes[churned],
    }


def make_basket(rng, customer, store, day, previous):
    basket = {product for product, *_, chance in PRODUCTS if rng.random() < chance * 0.7}
    for chance, ingredients in MEALS:
        if rng.random() < chance:
            basket |= {product for product, share in ingredients.items() if rng.random() < share}
    if customer["children"] == "yes" and rng.random() < 0.25:
        basket.add("diapers")
    if store == "Station" and rng.random() < 0.25:
        basket |= {"coffee", "croissant"}
    if day.month >= 4 and "tea" in basket and rng.random() < 0.60:
        basket.add("muffin")
    basket |= {then for first, then, chance in COMPANIONS if first in basket and rng.random() < chance}
    basket |= {then for first, then, chance in FOLLOWERS if first in previous and rng.random() < chance}
    if {"cola", "own cola"} <= basket:
        basket.remove(rng.choice(("cola", "own cola")))
    return basket or {rng.choice(("bananas", "whole milk", "chocolate"))}


def make_trips(rng, customer):
    usual_store, basket = rng.choice(STORES), set()
    day = OPENING + timedelta(days=rng.randrange(DAYS // 2))
    while day < OPENING + timedelta(days=DAYS):
        store = usual_store if rng.random() < 0.8 else rng.choice(STORES)
        basket = make_basket(rng, customer, store, day, basket)
        yield day + timedelta(minutes=rng.randrange(8 * 60, 21 * 60)), customer["customer_id"], store, basket
        day += timedelta(days=rng.randint(3, 36))


# page: (mean seconds on it, the weight of each next page). None ends the visit.
SITE = {
    "home": (15, {"search": 4, "category": 4, "offers": 2, None: 1}),
    "offers": (30, {"product": 5, "home": 1, None: 2}),
    "category": (25, {"product": 7, "search": 1, None: 1}),
    "search": (12, {"product": 6, "no results": 2, None: 1}),
    "no results": (8, {"search": 4, "category": 1, None: 3}),
    "product": (60, {"cart": 4, "reviews": 2, "category": 2, "search": 1, None: 2}),
    "reviews": (120, {"product": 6, None: 1}),
    "cart": (30, {"checkout": 6, "category": 2, None: 3}),
    "checkout": (180, {"thank you": 6, "payment error": 2, None: 2}),
    "payment error": (20, {"checkout": 2, "help": 1, None: 2}),
    "help": (90, {"checkout": 1, None: 2}),
    "thank you": (10, {None: 1}),
}
# Where the page before matters too.
HABITS = {
    ("reviews", "product"): {"cart": 8, None: 2},
    ("category", "product"): {"category": 5, "cart": 3, None: 2},
}
VISITORS = 600


def make_visit(rng, seen_at):
    before, page = None, rng.choice(("home", "home", "home", "offers", "product"))
    while page:
        yield seen_at, page
        seconds, links = SITE[page]
        links = HABITS.get((before, page), links)
        seen_at += timedelta(seconds=1 + round(rng.expovariate(1 / seconds)))
        before, [page] = page, rng.choices(list(links), list(links.values()))


def make_clicks(rng):
    """Everyone first comes in the first week. Few of those whose payment failed then ever come back."""
    for visitor in range(1, VISITORS + 1):
        clicks = list(make_visit(rng, OPENING + timedelta(seconds=rng.randrange(6 * 86_400))))
        if rng.random() < (0.25 if any(page == "payment error" for _, page in clicks) else 0.75):
            for week in rng.sample(range(1, 6), rng.randint(1, 3)):
                clicks += make_visit(rng, OPENING + timedelta(weeks=week, seconds=rng.randrange(6 * 86_400)))
        yield from ((seen_at, visitor, page) for seen_at, page in clicks)


def write(name, rows):
    with (FOLDER / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def main():
    rng = random.Random(7)
    customers = [make_customer(rng, number) for number in range(1, CUSTOMERS + 1)]
    trips = sorted((trip for one in customers for trip in make_trips(rng, one)), key=lambda trip: trip[:2])
    sales = [
        (basket_id, customer_id, store, sold_at, product, rng.choice((1, 1, 1, 2, 2, 3)))
        for basket_id, (sold_at, customer_id, store, basket) in enumerate(trips, 1)
        for product in sorted(basket)
    ]
    products = [
        (name, category, department, "Own" if name in OWN_BRAND else "National", f"{price:.2f}", margin)
        for name, category, department, price, _ in PRODUCTS
        for margin in [f"{rng.uniform(-0.05, 0.45):.2f}"]
    ]
    edges = dict.fromkeys(edge for row in PRODUCTS for edge in (row[0:2], row[1:3]))
    write("sales.csv", [("basket_id", "customer_id", "store", "sold_at", "product", "quantity"), *sales])
    write("products.csv", [("product", "category", "department", "brand", "price", "margin"), *products])
    write("taxonomy.csv", [("child", "parent"), *edges])
    write("customers.csv", [customers[0].keys(), *(customer.values() for customer in customers)])
    write("baskets.csv", [sorted(basket) for *_, basket in trips[:500]])
    write("clicks.csv", [("seen_at", "visitor_id", "page"), *sorted(make_clicks(random.Random(7)))])


if __name__ == "__main__":
    main()
