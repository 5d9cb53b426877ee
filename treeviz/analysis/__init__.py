"""Questions asked of trees and their results."""
