package demo

import (
	"encoding/json"
	"net/http"
	"strconv"
)

func (c *catalog) serveCategories(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, struct {
		Categories []category `json:"categories"`
	}{c.Categories})
}

func (c *catalog) servePlants(w http.ResponseWriter, r *http.Request) {
	plants := keep(c.Plants, func(p plant) bool {
		return admits(r, "featured", strconv.FormatBool(p.Featured)) && admits(r, "category_id", strconv.Itoa(p.CategoryID))
	})
	writeJSON(w, http.StatusOK, struct {
		Plants []plant `json:"plants"`
		Total  int     `json:"total"`
	}{plants, len(plants)})
}

func (c *catalog) servePlant(w http.ResponseWriter, r *http.Request) {
	if p, ok := c.plant(r.PathValue("id")); ok {
		writeJSON(w, http.StatusOK, p)
		return
	}
	writeJSON(w, http.StatusNotFound, struct {
		Error string `json:"error"`
	}{"no such plant"})
}

func (c *catalog) serveReviews(w http.ResponseWriter, r *http.Request) {
	reviews := keep(c.Reviews, func(v review) bool { return admits(r, "plant_id", strconv.Itoa(v.PlantID)) })
	if limit, err := strconv.Atoi(r.FormValue("limit")); err == nil && limit >= 0 && limit < len(reviews) {
		reviews = reviews[:limit]
	}
	writeJSON(w, http.StatusOK, struct {
		Reviews []review `json:"reviews"`
	}{reviews})
}

// admits reports whether the query's filter is absent or equals value.
func admits(r *http.Request, filter, value string) bool {
	wanted := r.FormValue(filter)
	return wanted == "" || wanted == value
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // fails only when the client has left
}
