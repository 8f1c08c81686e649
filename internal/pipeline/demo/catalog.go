package demo

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"
)

type category struct {
	ID         int    `json:"id"`
	Name       string `json:"name"`
	Slug       string `json:"slug"`
	PlantCount int    `json:"plant_count"`
}

type plant struct {
	ID             int    `json:"id"`
	CategoryID     int    `json:"category_id"`
	Name           string `json:"name"`
	BotanicalName  string `json:"botanical_name"`
	Slug           string `json:"slug"`
	Description    string `json:"description"`
	PriceCents     int    `json:"price_cents"`
	InStock        bool   `json:"in_stock"`
	Featured       bool   `json:"featured"`
	Light          string `json:"light"`
	WaterEveryDays int    `json:"water_every_days"`
}

// Price is in dollars, without the sign.
func (p plant) Price() string { return fmt.Sprintf("%d.%02d", p.PriceCents/100, p.PriceCents%100) }

type review struct {
	ID        int       `json:"id"`
	PlantID   int       `json:"plant_id"`
	Rating    int       `json:"rating"`
	Title     string    `json:"title"`
	Body      string    `json:"body"`
	CreatedAt time.Time `json:"created_at"`
}

// catalog is all that the shop knows.
type catalog struct {
	Categories []category `json:"categories"`
	Plants     []plant    `json:"plants"`
	Reviews    []review   `json:"reviews"`
}

func readCatalog() *catalog {
	var c catalog
	if err := json.Unmarshal(catalogFile, &c); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	for i, kind := range c.Categories {
		c.Categories[i].PlantCount = len(keep(c.Plants, func(p plant) bool { return p.CategoryID == kind.ID }))
	}
	return &c
}

func (c *catalog) plant(id string) (plant, bool) {
	i := slices.IndexFunc(c.Plants, func(p plant) bool { return strconv.Itoa(p.ID) == id })
	if i < 0 {
		return plant{}, false
	}
	return c.Plants[i], true
}

// keep returns the items that pass. The result is never nil, so that it encodes as an array.
func keep[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(append([]T{}, items...), func(item T) bool { return !passes(item) })
}
